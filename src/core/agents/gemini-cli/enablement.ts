// Where each extension is on. Its patterns match a whole folder, a `!` first turns it off, and the last match wins.
import type { SettingEdit } from '../../agent-kit/agent'
import type { Plugin } from '../../agent-kit/extras'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { parseJson, stringsIn, valueAt } from '../../formats/json'
import { matchesWildcards } from '../../formats/wildcards'
import { inPersonal } from './places'

const OFF_EVERYWHERE = '!/*'

export const enablementFile = (run: Run): string => inPersonal(run, 'extensions', 'extension-enablement.json')

const storeOf = perRun((run) => {
  const effect = 'What Gemini CLI does about that is not known. This preview assumes that every extension is on.'
  return readSettings(run, enablementFile(run), parseJson, effect)
})

const slashedCwd = (run: Run): string => `/${run.realCwd.replaceAll('\\', '/')}/`.replace(/\/+/g, '/')

function matchingRules(run: Run, name: string): string[] {
  return stringsIn(valueAt(storeOf(run), name, 'overrides')).filter((rule) =>
    matchesWildcards(rule.replace(/^!/, ''), slashedCwd(run)),
  )
}

const turnsOff = (rule = ''): boolean => rule.startsWith('!')

export const isSwitchedOff = (run: Run, name: string): boolean => turnsOff(matchingRules(run, name).at(-1))

export function switchPlugin(run: Run, { id, scope }: Plugin, isOn: boolean): SettingEdit | undefined {
  // A project's extension is never read, whatever its patterns.
  if (scope === 'project' || isOn !== isSwitchedOff(run, id)) return undefined
  const edit = { path: enablementFile(run), format: 'json' as const, keys: [id, 'overrides'] }
  if (!isOn) return { ...edit, action: 'append', value: OFF_EVERYWHERE }
  const rules = matchingRules(run, id)
  return turnsOff(rules.at(-2))
    ? { ...edit, action: 'append', value: `${slashedCwd(run)}*` }
    : { ...edit, action: 'remove', value: rules.at(-1) }
}
