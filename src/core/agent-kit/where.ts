import type { Run } from './run'

/** A path from a folder of the project, a personal one that starts with `~/`, or a function that gives a personal one. */
export type Where = string | ((run: Run) => string)

export const isInProject = (where: Where): where is string => typeof where === 'string' && !where.startsWith('~/')

/** `folder` is the folder of the project to start from. */
export function pathAt(run: Run, where: Where, folder = run.realCwd): string {
  if (typeof where !== 'string') return where(run)
  return where.startsWith('~/') ? run.inHome(where.slice(2)) : run.path.join(folder, where)
}

export function personalPaths(run: Run, places: readonly Where[] = []): string[] {
  return places.filter((where) => !isInProject(where)).map((where) => pathAt(run, where))
}
