// Where a plugin keeps each kind of thing.
import type { Run } from '../../../agent-kit/run'
import { pathsToFollow } from '../../../agent-kit/settings-list'
import { walkFolder } from '../../../agent-kit/walk-folder'
import { isWithin } from '../../../disk/paths'
import { number } from '../../../text/words'
import { pathFrom } from '../limits'
import { pluginsOf } from '.'
import { pathsIn, type PathKey } from './manifest'
import type { FoundPlugin } from './types'

const MAX_COMPONENTS = 20_000
const DEFAULTS = { commands: 'commands', agents: 'agents', outputStyles: 'output-styles' }

export interface MarkdownFile {
  path: string
  /** From the folder that was given down to the file, without `.md`. */
  names: string[]
}

/** What `find` gives for each plugin whose folder is known, loaded or not. */
export function fromEachPlugin<T>(run: Run, find: (plugin: FoundPlugin, folder: string) => T[]): T[] {
  const found: T[] = []
  for (const plugin of pluginsOf(run)) {
    if (found.length >= MAX_COMPONENTS) {
      run.warn(`Foreword stopped searching plugins after ${number(MAX_COMPONENTS)} files of one kind.`)
      break
    }
    if (plugin.folder === undefined) continue
    for (const item of find(plugin, plugin.folder).slice(0, MAX_COMPONENTS)) found.push(item)
  }
  return found
}

/** Whether a path exists, and no link takes it out of the plugin. */
export function isInside(run: Run, { folder }: FoundPlugin, at: string): boolean {
  const real = run.files.realPath(at)
  const top = folder && run.files.realPath(folder)
  return real !== undefined && top !== undefined && isWithin(run.path, top, real)
}

/** Those of the paths that can be followed, made absolute, each real place once. */
export function followed(run: Run, plugin: FoundPlugin, key: string, paths: readonly string[]): string[] {
  const byReal = new Map<string | undefined, string>()
  for (const path of pathsToFollow(run, key, paths)) {
    const at = plugin.folder && pathFrom(run, plugin.folder, path)
    if (!at || !isInside(run, plugin, at)) continue
    const real = run.files.realPath(at)
    if (!byReal.has(real)) byReal.set(real, at)
  }
  return [...byReal.values()]
}

/** The files and folders of a kind: the manifest's or else the default, and then the entry's. */
export function placesFor(run: Run, plugin: FoundPlugin, key: Exclude<PathKey, 'skills'>): string[] {
  const own = plugin.manifest?.[key] ?? DEFAULTS[key]
  return followed(run, plugin, key, [...pathsIn(own), ...pathsIn(plugin.entry?.[key])])
}

/** `place` is a file or a folder. */
export function markdownAt(run: Run, plugin: FoundPlugin, place: string): MarkdownFile[] {
  const found = run.files.isFolder(place)
    ? walkFolder(run, place, { enters: ({ path }) => isInside(run, plugin, path) })
    : [{ path: place, names: [run.path.basename(place)] }]
  return found
    .filter(({ path }) => path.endsWith('.md') && isInside(run, plugin, path))
    .map(({ path, names }) => ({ path, names: [...names.slice(0, -1), run.path.basename(path, '.md')] }))
}
