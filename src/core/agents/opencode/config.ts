import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { isOverlong } from '../../agent-kit/settings-list'
import { isRecord, stringsIn, valueAt } from '../../formats/json'
import { parseJsonc } from '../../formats/jsonc'
import type { Parsed } from '../../formats/parsed'
import { code } from '../../text/words'
import {
  configFolder,
  dotFolders,
  pathInVariable,
  projectOff,
  systemFolder,
  walk,
  withHome,
  type OwnFolder,
} from './places'

export const CONFIG_NAMES = ['opencode.json', 'opencode.jsonc']
const BROKEN = 'opencode will not start until that is fixed. This preview goes on without it.'
const MAX_INSERTED_LENGTH = 16 * 1024 * 1024
const MAX_INSERTED_FILES = 1000
// No key that matters here lies deeper than `agent.NAME.permission.skill.PATTERN`.
const MAX_MERGE_DEPTH = 5

export interface Layer {
  /** Absent for the text of `OPENCODE_CONFIG_CONTENT`. */
  path?: string
  values: unknown
  scope: OwnFolder['scope']
  /** Whether a config is loaded before the dot folders, with one of them or after them. */
  stage?: 'first' | 'dot-folder' | 'last'
}

export function personalConfigs(run: Run): string[] {
  return ['config.json', ...CONFIG_NAMES].map((name) => run.path.join(configFolder(run), name))
}

/** Every config in loading order, whether or not it exists. */
export const layersOf = perRun(load)

/** The value that wins for a key, and its layer. */
export function lastWith(layers: readonly Layer[], ...keys: string[]): { layer: Layer; value: unknown } | undefined {
  const layer = layers.findLast(({ values }) => valueAt(values, ...keys) !== undefined)
  return layer && { layer, value: valueAt(layer.values, ...keys) }
}

export function showLayer(run: Run, { path }: Layer): string {
  return path ? run.show(path) : '`OPENCODE_CONFIG_CONTENT`'
}

/** Objects are merged key by key, and a key keeps its first position. Anything else is replaced. */
export function merged(layers: readonly Layer[]): unknown {
  return layers.reduce<unknown>((all, { values }) => (isRecord(values) ? merge(all, values) : all), {})
}

export function merge(earlier: unknown, later: unknown, depth = MAX_MERGE_DEPTH): unknown {
  if (!isRecord(earlier) || !isRecord(later) || depth === 0) return later
  const changed = Object.entries(later).map(
    ([key, value]) => [key, merge(valueAt(earlier, key), value, depth - 1)] as const,
  )
  return Object.fromEntries([...Object.entries(earlier), ...changed])
}

/** Each entry of `instructions`, with the first config that has it. The config folder's files give only one list. */
export function instructionsOf(run: Run): Map<string, Layer> {
  const personal = personalConfigs(run).length
  const layers = layersOf(run)
  const hasList = ({ values }: Layer): boolean => valueAt(values, 'instructions') !== undefined
  const entries = new Map<string, Layer>()
  for (const layer of [...layers.slice(0, personal).filter(hasList).slice(-1), ...layers.slice(personal)]) {
    for (const entry of stringsIn(valueAt(layer.values, 'instructions')))
      if (!entries.has(entry)) entries.set(entry, layer)
  }
  return entries
}

function load(run: Run): Layer[] {
  const fromFile = (path: string, scope: Layer['scope'], stage: Layer['stage']): Layer => ({
    path,
    scope,
    stage,
    values: readSettings(run, path, (text) => parseConfig(run, text, run.path.dirname(path)), BROKEN),
  })
  function fromFolder({ path: folder, scope, off }: OwnFolder, stage: Layer['stage']): Layer[] {
    const paths = CONFIG_NAMES.map((name) => run.path.join(folder, name))
    if (!off) return paths.map((path) => fromFile(path, scope, stage))
    for (const at of paths) if (run.files.isFile(at)) run.skip(at, off, { role: 'settings' })
    return []
  }
  const off = projectOff(run)
  const personal = [personalConfigs(run), pathInVariable(run, 'OPENCODE_CONFIG') ?? []].flat()
  return [
    ...personal.map((path) => fromFile(path, 'personal', 'first')),
    ...walk(run)
      .reverse()
      .flatMap((path) => fromFolder({ path, scope: 'project', off }, 'first')),
    ...dotFolders(run).flatMap((folder) => fromFolder(folder, 'dot-folder')),
    fromVariable(run),
    ...fromFolder({ path: systemFolder(run), scope: 'personal' }, 'last'),
  ]
}

function fromVariable(run: Run): Layer {
  const { value, error } = parseConfig(run, run.env.OPENCODE_CONFIG_CONTENT ?? '', run.realCwd)
  if (error) run.warn(`\`OPENCODE_CONFIG_CONTENT\` does not parse: ${error}. ${BROKEN}`)
  return { values: value, scope: 'personal', stage: 'last' }
}

function parseConfig(run: Run, written: string, folder: string): Parsed<unknown> {
  const text = written.replace(/^\uFEFF/, '').replace(/\{env:([^{}]+)\}/g, (_, name: string) => run.env[name] ?? '')
  if (text === '') return { value: {} }
  const filled = withFiles(run, text, folder)
  return filled.error === undefined ? parseJsonc(filled.value, { allowTrailingComma: true }) : filled
}

/** Puts in the text of each `{file:PATH}` that is not on a comment line. */
function withFiles(run: Run, text: string, folder: string): Parsed<string> {
  if (!text.includes('{file:')) return { value: text }
  let error: string | undefined
  let [files, length] = [0, 0]
  const value = text.replace(/^[ \t]*\/\/.*|\{file:([^{}]+)\}/gm, (whole, written?: string) => {
    if (written === undefined || error) return whole
    const inserted = isOverlong(written) ? undefined : run.files.text(run.path.resolve(folder, withHome(run, written)))
    length += inserted?.length ?? 0
    if (inserted === undefined) error = `${code(whole.slice(0, 200))} names no file that can be read`
    else if (++files > MAX_INSERTED_FILES || length > MAX_INSERTED_LENGTH) {
      error = 'it takes in more than 1,000 files or 16 MiB, the most that Foreword follows'
    }
    return error ? whole : JSON.stringify(inserted?.trim()).slice(1, -1)
  })
  return error === undefined ? { value } : { error }
}
