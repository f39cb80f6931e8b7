import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { settingIn, type Layer } from '../../agent-kit/settings-layers'
import { pathsToFollow } from '../../agent-kit/settings-list'
import { notRead } from '../../agent-kit/verdicts'
import { stringsIn, valueAt } from '../../formats/json'
import { parseJsonc } from '../../formats/jsonc'
import { code } from '../../text/words'
import { DEFAULT_NAME, inPersonal, systemFolder } from './places'
import { relyOn, trustOf, type Trust } from './trust'

export interface Settings {
  /** The files that count, whether or not they exist. A later one overrides an earlier one. */
  layers: Layer[]
  trust: Trust
  names: string[]
  markers: string[]
  includedFolders: string[]
  isFlat: boolean
}

export const personalSettings = (run: Run): string => inPersonal(run, 'settings.json')
export const projectSettings = (run: Run, folder = run.realCwd): string =>
  run.path.join(folder, '.gemini', 'settings.json')

export const settingsOf = perRun(load)

/** The sentence that says where a switch is turned off, if it is. */
export function falseIn(run: Run, ...keys: string[]): string | undefined {
  const { path, value } = settingIn(settingsOf(run).layers, ...keys) ?? {}
  return path && value === false ? `${code(keys.join('.'))} is false in ${run.show(path)}.` : undefined
}

/** For the keys that take one string or a list of them. */
export function oneOrMany(value: unknown): string[] {
  return stringsIn([value].flat())
}

function load(run: Run): Settings {
  const layer = (path: string): Layer => ({
    path,
    values: readSettings(
      run,
      path,
      parseJsonc,
      'Gemini CLI will not start until that is fixed. This preview goes on without the file.',
    ),
  })
  const below = [run.path.join(systemFolder(run), 'system-defaults.json'), personalSettings(run)].map(layer)
  const above = layer(run.path.join(systemFolder(run), 'settings.json'))
  const trust = trustOf(run, settingIn([...below, above], 'security', 'folderTrust', 'enabled')?.value !== false)
  const layers = [...below, ...trustedSettings(run, trust).map(layer), above]

  const paths = (key: string, values: string[]): string[] =>
    pathsToFollow(
      run,
      `context.${key}`,
      values.map((value) => withVariables(run, value)),
    )
  const context = (key: string): unknown => settingIn(layers, 'context', key)?.value
  const names = paths('fileName', oneOrMany(context('fileName'))).map((name) => name.trim())
  return {
    layers,
    trust,
    names: [...new Set([...names.filter(Boolean), DEFAULT_NAME])],
    markers: paths('memoryBoundaryMarkers', stringsIn(context('memoryBoundaryMarkers') ?? ['.git'])),
    includedFolders: paths(
      'includeDirectories',
      layers.flatMap(({ values }) => stringsIn(valueAt(values, 'context', 'includeDirectories'))),
    ),
    isFlat: context('importFormat') === 'flat',
  }
}

/** The project's own settings file, if it counts. */
function trustedSettings(run: Run, trust: Trust): string[] {
  const skip = (at: string, label: string, reason: string, problem?: 'untrusted'): void => {
    if (at !== personalSettings(run) && run.files.isFile(at))
      run.skip(at, notRead(label, reason, problem), { role: 'settings' })
  }
  const own = projectSettings(run)
  if (run.place.project !== run.realCwd) {
    const reason = 'Gemini CLI looks for `.gemini/settings.json` only in the folder where it starts.'
    skip(projectSettings(run, run.place.project), 'not in the working folder', reason)
  }
  if (own === personalSettings(run)) return []
  if (trust.refusal) skip(own, 'needs trust', trust.refusal, 'untrusted')
  else if (run.files.isFile(own)) relyOn(run, trust)
  return trust.refusal ? [] : [own]
}

function withVariables({ env }: Run, value: string): string {
  return value.replace(/\$(?:(\w+)|\{(\w+)\})/g, (written, bare?: string, braced?: string) => {
    const variable = env[bare ?? braced ?? '']
    return typeof variable === 'string' ? variable : written
  })
}
