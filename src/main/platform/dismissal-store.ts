import { homedir } from 'node:os'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { narrowedDismissal, spelledPath, type Files } from '../../core'
import { freshFiles } from './entries'
import { JsonStore } from './json-store'

const schema = z.looseObject({
  /** By project, the keys of the findings that the user has dismissed there. */
  projects: z.record(z.string(), z.array(z.string())).default({}).transform(respelled),
  /** Set once keys have been added in the disk's spelling, so that a finding which is brought back stays so. */
  isRespelled: z.boolean().optional(),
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

/** The keys by project. Those of an earlier version are brought up to date, once. */
export async function readDismissals(store: JsonStore<Dismissed>): Promise<Dismissed['projects']> {
  const stored = await store.read()
  const now = upgraded(stored)
  if (isDeepStrictEqual(now, stored)) return stored.projects
  // A store that cannot be written is still of use.
  return (await store.update(upgraded).catch(() => now)).projects
}

/** A key gains a twin with its file spelled as on the disk. One for a whole file is narrowed to what is there now. */
function upgraded(stored: Dismissed): Dismissed {
  const files = freshFiles()
  const twinned = stored.isRespelled ? stored : withKeys(stored, (key) => [key, withFileRespelled(files, key)])
  const marked = isDeepStrictEqual(twinned, stored) ? stored : { ...twinned, isRespelled: true }
  return withKeys(marked, (key) => narrowedDismissal(files, key))
}

function withKeys(stored: Dismissed, replace: (key: string) => string[]): Dismissed {
  const projects = Object.entries(stored.projects).map(([project, keys]): [string, string[]] => [
    project,
    [...new Set(keys.flatMap(replace))],
  ])
  return { ...stored, projects: Object.fromEntries(projects) }
}

/** Both the path and the text after it may have spaces, so the disk has to say where the path ends. */
function withFileRespelled(files: Files, key: string): string {
  const [id, ...words] = key.split(' ')
  for (let length = 1; length <= words.length; length++) {
    const file = words.slice(0, length).join(' ')
    if (path.isAbsolute(file) && files.isFile(file))
      return [id, spelledPath(files, file), ...words.slice(length)].join(' ')
  }
  return key
}
