import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { isRecord } from '../../formats/json'
import { parseJsonc } from '../../formats/jsonc'
import { covers, inPersonal } from './places'

export interface Trust {
  /** Why the working folder is not trusted. */
  refusal?: string
  /** Nothing decides it yet, so the user will be asked. */
  isOpen?: boolean
}

export function trustFile(run: Run): string {
  return run.path.resolve(
    run.realCwd,
    run.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || inPersonal(run, 'trustedFolders.json'),
  )
}

export function trustOf(run: Run, isChecked: boolean): Trust {
  const { path, files, realCwd } = run
  const forced = run.env.GEMINI_CLI_TRUST_WORKSPACE
  if (forced === 'false') return { refusal: '`GEMINI_CLI_TRUST_WORKSPACE=false` marks this folder as not trusted.' }
  if (forced === 'true' || !isChecked) return {}

  const store = trustFile(run)
  const effect = 'What Gemini CLI does about that is not known. This preview assumes that it holds no rules.'
  const rules = readSettings(run, store, parseJsonc, effect)
  const [decider] = Object.entries(isRecord(rules) ? rules : {})
    .filter(([written, level]) => {
      if (level !== 'TRUST_FOLDER' && level !== 'TRUST_PARENT' && level !== 'DO_NOT_TRUST') return false
      const folder = path.resolve(realCwd, written, level === 'TRUST_PARENT' ? '..' : '.')
      return covers(run, files.realPath(folder) ?? folder, realCwd)
    })
    .sort(([a], [b]) => b.length - a.length)
  if (!decider) return { isOpen: true }
  const [folder, level] = decider
  return level === 'DO_NOT_TRUST' ? { refusal: `${run.show(store)} marks ${run.show(folder)} as not trusted.` } : {}
}

/** Call this when something of the project's is used, so that an empty folder gets no warning. */
export function relyOn(run: Run, { isOpen }: Trust): void {
  if (!isOpen) return
  run.warn(
    'Gemini CLI has no saved answer on trusting this folder, and will ask. This preview assumes Yes. A No leaves out the project’s guidance, settings and skills.',
  )
}
