// Where in its folder a plugin keeps each kind of thing.
import type { Plugin } from '../../agent-kit/extras'
import { objectIn } from '../../agent-kit/json-file'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { pathsToFollow } from '../../agent-kit/settings-list'
import { isWithin } from '../../disk/paths'
import { parseJson, stringsIn } from '../../formats/json'
import { code } from '../../text/words'
import { pluginsOf } from './plugins'

const MANIFESTS = ['.plugin/plugin.json', 'plugin.json', '.github/plugin/plugin.json', '.claude-plugin/plugin.json']
const OPEN_SCHEMA = 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json'

export interface Contents {
  plugin: Plugin
  folder: string
  manifest?: { path: string; values: Record<string, unknown> }
}

const rank = ({ state }: Plugin): number => (state === 'loaded' ? 0 : 1)

/** Every plugin that has a folder. Those that load come first, because several may share one. */
export const contentsOf = perRun((run): Contents[] =>
  [...pluginsOf(run)]
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((plugin) => {
      const { folder } = plugin
      if (folder === undefined) return []
      const path = MANIFESTS.map((name) => run.path.join(folder, name)).find((at) => run.files.isPresent(at))
      if (path === undefined) return { plugin, folder }
      const { value: values, error } = objectIn(run, path, parseJson)
      if (values) return { plugin, folder, manifest: { path, values } }
      if (plugin.state === 'loaded') run.warn(`${error} Copilot CLI loads ${code(plugin.id)} from its default folders.`)
      return { plugin, folder }
    }),
)

/** The folders and files of one kind. What the manifest names replaces the default. */
export function placesOf(run: Run, contents: Contents, kind: 'skills' | 'agents' | 'commands'): string[] {
  const { folder, manifest } = contents
  const usual = run.path.join(folder, kind)
  if (manifest?.values.$schema === OPEN_SCHEMA && manifest.path === run.path.join(folder, 'plugin.json')) {
    return [kind === 'skills' ? usual : run.path.join(folder, 'com.github.copilot', kind)]
  }
  const isOneSkill =
    kind === 'skills' && !run.files.isFolder(usual) && run.files.isFile(run.path.join(folder, 'SKILL.md'))
  return namedPaths(run, contents, kind) ?? [isOneSkill ? folder : usual]
}

/** The path or paths under a key of the manifest, if it has any. */
export function namedPaths(run: Run, { plugin, folder, manifest }: Contents, key: string): string[] | undefined {
  const given = manifest?.values[key]
  if (typeof given !== 'string' && !Array.isArray(given)) return undefined
  const paths = pathsToFollow(run, key, stringsIn([given].flat())).map((each) => run.path.resolve(folder, each))
  const inside = paths.filter((at) => isWithin(run.path, folder, at))
  if (inside.length < paths.length && plugin.state === 'loaded') {
    run.warn(`Foreword left out a path in ${code(key)} of ${code(plugin.id)}, which leads out of the plugin.`)
  }
  return inside
}

/** The Markdown files directly in a folder, or the one file that is named. */
export function markdownAt(run: Run, at: string): string[] {
  const inFolder = run.files.sortedEntries(at).filter(({ kind }) => kind !== 'folder')
  const paths = run.files.isFile(at) ? [at] : inFolder.map(({ name }) => run.path.join(at, name))
  return paths.filter((path) => /\.md$/i.test(path))
}
