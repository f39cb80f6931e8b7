import type { Run } from '../../agent-kit/run'
import { failed } from '../../agent-kit/verdicts'
import { Failure } from '../../disk/disk'
import { isRecord, parseJson, stringsIn, valueAt } from '../../formats/json'
import type { Parsed } from '../../formats/parsed'
import { perContents } from '../../text/source-file'
import { isBlank, SPACE } from '../../text/space'

export const MANIFEST_FOLDERS = ['.codex-plugin', '.claude-plugin', '.cursor-plugin']
const PORTABLE_SCHEMA = 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json'

export interface Manifest {
  path: string
  /** The plugin's folder. */
  folder: string
  value: unknown
  /** It lies at the top, in the format that several agents share. */
  isPortable: boolean
}

export const jsonOf = perContents(({ text }) => parseJson(text))

/** A JSON file that holds an object. The error is a whole sentence. */
export function objectAt(run: Run, at: string): Parsed<unknown> {
  const file = run.files.open(at)
  if (file instanceof Failure) return { error: `${run.show(at)} cannot be used. ${failed(file).reason}` }
  const { value, error } = jsonOf(file)
  return isRecord(value) ? { value } : { error: `${run.show(at)} does not parse: ${error ?? 'it is not an object'}.` }
}

export function manifestIn(run: Run, folder: string): Parsed<Manifest> {
  const top = run.path.join(folder, 'plugin.json')
  const isPortable = valueAt(objectAt(run, top).value, '$schema') === PORTABLE_SCHEMA
  const nested = MANIFEST_FOLDERS.map((name) => run.path.join(folder, name, 'plugin.json'))
  const path = isPortable ? top : nested.find((at) => run.files.isFile(at))
  if (path === undefined) {
    const aside = run.files.isFile(top)
      ? ` The one at its top counts only with the \`$schema\` \`${PORTABLE_SCHEMA}\`.`
      : ''
    return {
      error: `It has no \`plugin.json\` in \`.codex-plugin\`, \`.claude-plugin\` or \`.cursor-plugin\`.${aside}`,
    }
  }
  const { value, error } = objectAt(run, path)
  return error === undefined ? { value: { path, folder, value, isPortable } } : { error }
}

/** What comes before the colon in the names of a plugin's skills. */
export function prefixOf(run: Run, manifest: unknown, folder: string): string {
  const name = valueAt(manifest, 'name')
  return typeof name === 'string' && !isBlank(name, SPACE.unicode) ? name : run.path.basename(folder)
}

/** The paths under a key, which replace `usual` unless Codex ignores them all. */
export function pathsIn(run: Run, folder: string, given: unknown, usual: string): string[] {
  const paths = stringsIn([given].flat()).filter((at) => at.startsWith('./') && !at.split(/[/\\]/).includes('..'))
  return (paths.length > 0 ? paths : [usual]).map((at) => run.path.resolve(folder, at))
}
