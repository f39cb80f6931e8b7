import { walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { pathAt } from '../../agent-kit/where'
import { parseJson, valueAt } from '../../formats/json'

export const TRUST_FILE = '~/.nimlet/trust.json'

/** Why the working folder is not trusted, or undefined if it is. Ask only when it holds something that needs trust. */
export function distrust(run: Run): string | undefined {
  const store = pathAt(run, TRUST_FILE)
  const answers = valueAt(readSettings(run, store, parseJson, 'nimlet treats every project as untrusted.'), 'projects')
  const decider = walkUp(run, run.realCwd).find((folder) => typeof valueAt(answers, folder) === 'boolean')
  if (decider === undefined) {
    run.warn(
      'nimlet has no saved answer on trusting this folder, and will ask. This preview assumes its default, No, which leaves out the project’s system files, skills and templates.',
    )
    return `nimlet uses it only in a trusted folder, and ${run.show(store)} has no answer for this folder.`
  }
  return valueAt(answers, decider) ? undefined : `${run.show(store)} marks ${run.show(decider)} as not trusted.`
}
