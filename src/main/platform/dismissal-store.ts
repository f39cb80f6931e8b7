import { homedir } from 'node:os'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { narrowedDismissal, spelledPath } from '../../core'
import { freshFiles } from './entries'
import { JsonStore } from './json-store'

const schema = z.looseObject({
  /** By project, the keys of the findings that the user has dismissed there. */
  projects: z.record(z.string(), z.array(z.string())).default({}).transform(respelled),
})

/** The first release could store one project under two spellings. A key is an id, a space, and then a path. */
function respelled(stored: Record<string, string[]>): Record<string, string[]> {
  const files = freshFiles()
  const projects: Record<string, string[]> = {}
  for (const [project, keys] of Object.entries(stored)) {
    const isPersonal = !path.isAbsolute(project)
    const top = isPersonal ? path.resolve(homedir()) : project
    const spelled = spelledPath(files, top)
    const name = isPersonal ? project : spelled
    const moved = keys.map((key) => key.replace(` ${top}${path.sep}`, () => ` ${spelled}${path.sep}`))
    projects[name] = [...new Set([...(projects[name] ?? []), ...moved])]
  }
  return projects
}

export type Dismissed = z.infer<typeof schema>

export function dismissalStore(dataFolder: string, tell: (text: string) => void): JsonStore<Dismissed> {
  return new JsonStore(path.join(dataFolder, 'dismissed.json'), 1, schema, tell)
}

/** The keys by project. One that an earlier version stored for a whole file is narrowed, once, to what is there now. */
export async function readDismissals(store: JsonStore<Dismissed>): Promise<Dismissed['projects']> {
  const stored = await store.read()
  const now = narrowed(stored)
  if (isDeepStrictEqual(now, stored)) return stored.projects
  // A store that cannot be written is still of use.
  return (await store.update(narrowed).catch(() => now)).projects
}

function narrowed(stored: Dismissed): Dismissed {
  const files = freshFiles()
  const projects = Object.entries(stored.projects).map(([project, keys]): [string, string[]] => [
    project,
    [...new Set(keys.flatMap((key) => narrowedDismissal(files, key)))],
  ])
  return { ...stored, projects: Object.fromEntries(projects) }
}
