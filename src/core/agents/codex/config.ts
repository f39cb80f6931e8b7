import { walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { notRead } from '../../agent-kit/verdicts'
import { chain } from '../../disk/paths'
import { isRecord, stringsIn, valueAt } from '../../formats/json'
import { parseToml } from '../../formats/toml'
import { perContents } from '../../text/source-file'
import { code } from '../../text/words'
import { holdsMarker, trustOf } from './trust'

export const MAX_BYTES_KEY = 'project_doc_max_bytes'
export const FALLBACKS_KEY = 'project_doc_fallback_filenames'
export const MARKERS_KEY = 'project_root_markers'
const REFUSES = 'Codex refuses to start. This preview shows what it would send without that.'

/** A config file and what it holds, or one value and the file that sets it. */
export interface Setting {
  path: string
  value: unknown
}

export interface Config {
  /** The user's config, then the system's. Some keys count only in these. */
  personal: Setting[]
  /** Every file that counts, strongest first. */
  all: Setting[]
  markers: string[]
  /** Where the search for `.codex` folders ends. It can lie above the root for guidance. */
  top: string
  /** The `.codex` folders of the project, from the working folder up. */
  folders: string[]
}

export const tomlOf = perContents(({ text }) => parseToml(text.replace(/^\uFEFF/, '')))

export const isByteCount = (value: unknown): boolean =>
  (typeof value === 'bigint' || Number.isInteger(value)) && Number(value) >= 0
const isStringList = (value: unknown): boolean => Array.isArray(value) && stringsIn(value).length === value.length
export const isPluginRecord = (table: unknown): boolean =>
  isRecord(table) && typeof (table.enabled ?? true) === 'boolean'
const isText = (value: unknown): boolean => typeof value === 'string'
const hasTextOrNoDescription = (role: unknown): boolean => isText(valueAt(role, 'description') ?? '')
const isTableOf = (isValid: (each: unknown) => boolean) => (value: unknown) =>
  isRecord(value) && Object.values(value).every(isValid)
const TYPES: [key: string, isValid: (value: unknown) => boolean, expected: string][] = [
  [MAX_BYTES_KEY, isByteCount, 'a whole number of bytes'],
  [FALLBACKS_KEY, isStringList, 'a list of strings'],
  [MARKERS_KEY, isStringList, 'a list of strings'],
  ['developer_instructions', isText, 'text'],
  ['plugins', isTableOf(isPluginRecord), 'a table of tables whose `enabled` is true or false'],
  ['agents', isTableOf(hasTextOrNoDescription), 'a table of roles whose `description` is text'],
]

export function codexHome(run: Run): string {
  return run.env.CODEX_HOME ? run.path.resolve(run.realCwd, run.env.CODEX_HOME) : run.inHome('.codex')
}

export function userConfig(run: Run): string {
  return run.path.join(codexHome(run), 'config.toml')
}

/** A path in Codex's folder for the whole machine. */
export function systemWide({ path, platform, env }: Run, name: string): string {
  if (platform !== 'win32') return path.join('/etc/codex', name)
  return path.join(env.ProgramData || 'C:\\ProgramData', 'OpenAI', 'Codex', name)
}

export function isCodexHome(run: Run, folder: string): boolean {
  const home = codexHome(run)
  return (run.files.realPath(folder) ?? folder) === (run.files.realPath(home) ?? home)
}

/** The value from the strongest file that has one. */
export function setting(layers: readonly Setting[], ...keys: string[]): Setting | undefined {
  return layers
    .map(({ path, value }) => ({ path, value: valueAt(value, ...keys) }))
    .find(({ value }) => value !== undefined)
}

export function readConfig(run: Run): Config {
  const { path, realCwd } = run
  if (run.env.CODEX_HOME && !run.files.isFolder(codexHome(run))) {
    run.warn(`\`CODEX_HOME\` names ${run.show(codexHome(run))}, which is not a folder, so Codex refuses to start.`)
  }
  const personal = [userConfig(run), systemWide(run, 'config.toml')].flatMap((at) => layerAt(run, at))
  const profile = setting(personal, 'profile')
  if (profile) run.warn(`${run.show(profile.path)} sets \`profile\`, which is no longer allowed. ${REFUSES}`)

  const listed = setting(personal, MARKERS_KEY)?.value
  const markers = Array.isArray(listed) ? stringsIn(listed) : ['.git']
  const top = walkUp(run, realCwd).find((folder) => markers.some((name) => holdsMarker(run, folder, name))) ?? realCwd
  const folders = chain(path, top, realCwd)
    .reverse()
    .map((folder) => path.join(folder, '.codex'))
    .filter((folder) => run.files.isFolder(folder) && !isCodexHome(run, folder))
  const project = folders.flatMap((folder) => projectLayer(run, personal, folder, top))
  return { personal, all: [...project, ...personal], markers, top, folders }
}

/** Why a `.codex` folder's settings, roles and hooks do not count, if they do not. */
export function whyUntrusted(run: Run, personal: readonly Setting[], folder: string, top: string): string | undefined {
  const trust = trustOf(run, personal, [run.path.dirname(folder), top])
  if (trust?.isTrusted) return undefined
  const why = trust?.reason ?? `${run.show(userConfig(run))} has no \`projects\` entry for this exact project.`
  return `Codex applies it only in a trusted project. ${why}`
}

function projectLayer(run: Run, personal: readonly Setting[], folder: string, top: string): Setting[] {
  const at = run.path.join(folder, 'config.toml')
  if (!run.files.isPresent(at)) return []
  const reason = whyUntrusted(run, personal, folder, top)
  if (reason === undefined) return layerAt(run, at)

  run.skip(at, notRead('needs trust', reason, 'untrusted'), { role: 'settings' })
  if (!trustOf(run, personal, [run.path.dirname(folder), top])) {
    run.warn(`This preview leaves out ${run.show(at)}, which will apply if you trust the project in Codex.`)
  }
  return []
}

function layerAt(run: Run, at: string): Setting[] {
  const file = run.read(at, { role: 'settings' })
  const value = file && readSettings(run, at, () => tomlOf(file), REFUSES)
  if (value === undefined) return []
  for (const [key, isValid, expected] of TYPES) {
    const given = valueAt(value, key)
    if (given !== undefined && !isValid(given)) {
      run.warn(`${code(key)} in ${run.show(at)} is not ${expected}. ${REFUSES}`)
    }
  }
  return [{ path: at, value }]
}
