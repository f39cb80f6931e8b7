import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { settingsIn, type Layer } from '../../agent-kit/settings-layers'
import type { Verdict } from '../../agent-kit/types'
import { notRead, unreadable } from '../../agent-kit/verdicts'
import { globMatcher, isTooComplex } from '../../formats/glob'
import { parseJson, stringsIn, valueAt } from '../../formats/json'
import { code } from '../../text/words'
import { readJson, type Json } from './json-file'
import { managedSettingsFiles } from './managed'
import { placesOf, type Places } from './places'
import { wrongTypeIn } from './setting-types'

export const MODE_KEYS = ['pluginConfigs', 'agents-md@builtin', 'options', 'instructionFiles']
const MODES = ['claude-md-or-agents-md', 'claude-md-and-agents-md', 'claude-md', 'managed-only'] as const
const IF_BROKEN = 'What Claude Code does then is not known. This preview ignores the file.'

type Mode = (typeof MODES)[number]

export interface Setting {
  /** The file that sets it. */
  path: string
  value: unknown
}

export const settingsOf = perRun((run) => new Settings(run))

export function isOn(run: Run, variable: string): boolean {
  return /^(1|true|yes|on)$/i.test(settingsOf(run).variable(variable)?.trim() ?? '')
}

/** Claude Code's settings files, as seen from one working folder. */
class Settings {
  readonly places: Places
  readonly personalFile: string
  readonly localFile: string
  readonly managedFiles: string[]
  /** The later ones win. */
  private readonly layers: Layer[]
  private excludes?: { path: string; pattern: string; matches(slashedPath: string): boolean }[]
  private stateFile?: Json

  constructor(private readonly run: Run) {
    const { path, realCwd } = run
    this.places = placesOf(run)
    this.personalFile = path.join(this.places.config, 'settings.json')
    this.localFile = path.join(this.places.main, '.claude', 'settings.local.json')
    this.managedFiles = managedSettingsFiles(run, this.places.managed)
    const inCwd = ['settings.json', 'settings.local.json'].map((name) => path.join(realCwd, '.claude', name))
    const files = new Set([this.personalFile, ...inCwd, this.localFile, ...this.managedFiles])
    this.layers = [...files].map((at) => ({ path: at, values: readLayer(run, at) }))
  }

  /** The value that wins. */
  get(...keys: string[]): Setting | undefined {
    return this.getAll(...keys).at(-1)
  }

  /** The value in each file that has one, the weakest first. */
  getAll(...keys: string[]): Setting[] {
    return settingsIn(this.layers, ...keys)
  }

  /** A value that counts in one file only. */
  getIn(file: string, ...keys: string[]): unknown {
    return valueAt(this.layers.find(({ path }) => path === file)?.values, ...keys)
  }

  get mode(): Mode {
    const chosen = this.getIn(this.personalFile, ...MODE_KEYS)
    return MODES.find((mode) => mode === chosen) ?? MODES[0]
  }

  /** The verdict on a file that the mode leaves out. */
  get leftOutByMode(): Verdict {
    const reason = `${this.run.show(this.personalFile)} sets \`instructionFiles\` to ${code(this.mode)}.`
    return notRead('switched off', reason, 'switched-off')
  }

  /** The verdict on every file, if a variable turns all guidance off. */
  get allOff(): Verdict | undefined {
    if (!isOn(this.run, 'CLAUDE_CODE_DISABLE_CLAUDE_MDS')) return undefined
    return notRead(
      'switched off',
      '`CLAUDE_CODE_DISABLE_CLAUDE_MDS` turns off all guidance and memory.',
      'switched-off',
    )
  }

  exclusionOf(at: string): Verdict | undefined {
    const { run } = this
    this.excludes ??= this.layers.flatMap(({ path, values }) =>
      stringsIn(valueAt(values, 'claudeMdExcludes')).map((pattern) => {
        if (isTooComplex(pattern)) {
          run.warn(`Foreword ignores a pattern of \`claudeMdExcludes\` in ${run.show(path)}, as it is too complex.`)
        }
        return { path, pattern, matches: globMatcher(pattern, { nonegate: true }) }
      }),
    )
    const slashed = at.replaceAll(run.path.sep, '/')
    const found = this.excludes.find((exclude) => exclude.matches(slashed))
    if (!found) return undefined
    const reason = `It matches ${code(found.pattern)} under \`claudeMdExcludes\` in ${run.show(found.path)}.`
    return notRead('excluded', reason, 'switched-off')
  }

  /** A variable under the `env` key beats the process's own. */
  variable(name: string): string | undefined {
    const value = this.get('env', name)?.value
    const isScalar = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    return isScalar ? String(value) : this.run.env[name]
  }

  scopeOf(file: string): 'personal' | 'project' {
    return file === this.personalFile || this.managedFiles.includes(file) ? 'personal' : 'project'
  }

  /** A value in `.claude.json`. The file can be large, so ask only at need. */
  inState(...keys: string[]): unknown {
    this.stateFile ??= readJson(this.run, this.places.state, IF_BROKEN) ?? {}
    return valueAt(this.stateFile, ...keys)
  }

  /** A value that `.claude.json` keeps for this project. */
  inProjectState(key: string): unknown {
    const { main } = this.places
    return this.inState('projects', main, key) ?? this.inState('projects', main.replaceAll(this.run.path.sep, '/'), key)
  }

  get isTrusted(): boolean {
    return this.inProjectState('hasTrustDialogAccepted') === true
  }

  /** Whether the project may import from outside the working folder. */
  approvesOutside(): boolean {
    return this.inProjectState('hasClaudeMdExternalIncludesApproved') === true
  }
}

function readLayer(run: Run, at: string): unknown {
  const settings = readSettings(run, at, parseJson, IF_BROKEN)
  const wrong = wrongTypeIn(settings)
  if (wrong === undefined) return settings
  run.skip(at, unreadable('wrong type', wrong, 'invalid'))
  run.warn(`In ${run.show(at)}, ${wrong}`)
  return undefined
}
