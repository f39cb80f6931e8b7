import { realReadFile } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import { chain } from '../../disk/paths'

/** The subfolders that Cursor is taken to work in from the start, and those that the read adds, each from the top. */
export function subfolders(run: Run): { working: string[]; read: string[] } {
  const { path, place } = run
  const working = chain(path, place.project, run.realCwd).slice(1)
  const file = realReadFile(run)
  const toFile = file === undefined ? [] : chain(path, place.project, path.dirname(file)).slice(1)
  return { working, read: toFile.filter((folder) => !working.includes(folder)) }
}
