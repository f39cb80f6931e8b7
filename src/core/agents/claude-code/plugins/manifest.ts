import type { Run } from '../../../agent-kit/run'
import { isRecord, stringsIn } from '../../../formats/json'
import { code } from '../../../text/words'
import { openJson, textIn, type Json } from '../json-file'
import { failure, type FoundPlugin } from './types'

const PATH_KEYS = ['skills', 'commands', 'agents', 'outputStyles'] as const

export type PathKey = (typeof PATH_KEYS)[number]

export function manifestFile(run: Run, folder: string): string {
  return run.path.join(folder, '.claude-plugin', 'plugin.json')
}

/** A key takes one path or a list. */
export function pathsIn(value: unknown): string[] {
  return stringsIn([value].flat())
}

/** Adds the manifest and its name. A plugin that would load fails if the manifest is not valid. */
export function withManifest(run: Run, plugin: FoundPlugin): FoundPlugin {
  if (plugin.folder === undefined) return plugin
  const at = manifestFile(run, plugin.folder)
  const parsed = openJson(run, at)
  if (!parsed) return plugin
  const manifest = parsed.value
  const named = { ...plugin, manifest, name: textIn(manifest?.name) ?? plugin.name }
  if (plugin.state !== 'loaded') return named

  const fault = manifest ? faultIn(manifest) : parsed.error
  if (fault) return { ...named, ...failure(`${run.show(at)} is not valid: ${fault}.`) }
  const { entry } = plugin
  if (entry?.strict === false && PATH_KEYS.some((key) => entry[key] !== undefined)) {
    const reason = `Its marketplace entry has \`strict: false\` and paths of its own, so there must be no ${run.show(at)}.`
    return { ...named, ...failure(reason) }
  }
  return named
}

function faultIn(manifest: Json): string | undefined {
  const name = textIn(manifest.name)
  if (name === undefined) return 'it has no `name`'
  if (name.includes(' ')) return 'its `name` holds a space'
  if (manifest.version !== undefined && typeof manifest.version !== 'string') return 'its `version` is not text'
  return faultInPaths(manifest)
}

/** For a manifest, or a marketplace's entry. */
export function faultInPaths(declared: Json): string | undefined {
  for (const key of PATH_KEYS) {
    const value = declared[key]
    if (value === undefined || (key === 'commands' && isRecord(value))) continue
    const paths = pathsIn(value)
    if (paths.length < [value].flat().length) return `${code(key)} is not a path or a list of paths`
    if (paths.some((path) => !path.startsWith('./'))) return `a path under ${code(key)} does not start with \`./\``
    if (key === 'agents' && paths.some((path) => !path.endsWith('.md'))) {
      return '`agents` must name `.md` files, not a folder'
    }
  }
  return undefined
}
