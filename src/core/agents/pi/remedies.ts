import type { Remedies, SettingEdit } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import { groupBy } from '../../base/group-by'
import { candidates, type Candidate } from './candidates'
import { exactForms, formIn } from './skill-rules'

export const remedies: Remedies = {
  turnOffSkill(run, { path = '' }) {
    const target = namedBy(run, path).find((each) => each.path === path && !each.barred)
    if (!target) return undefined
    const [relative = '', absolute = ''] = exactForms(run, target)
    // A relative path suits a file that is shared, but several folders can hold the same one.
    const isHitToo = (other: Candidate): boolean => other.settings === target.settings && other.path !== target.path
    return ruleEdit(target, 'append', `-${namedBy(run, relative).some(isHitToo) ? absolute : relative}`)
  },

  turnOnSkill(run, { path = '' }) {
    const target = namedBy(run, path).find((each) => each.path === path && each.barred?.state === 'disabled')
    if (!target) return []
    const forms = exactForms(run, target)
    const rules = target.entries.filter((entry) => entry.startsWith('-') && forms.includes(formIn(run, entry)))
    return rules.map((rule) => ruleEdit(target, 'remove', rule))
  },
}

function ruleEdit({ settings }: Candidate, action: SettingEdit['action'], value: string): SettingEdit {
  return { path: settings, format: 'json', keys: ['skills'], action, value }
}

// Many skills may be turned off at once, and one search serves them all.
const byRun = new WeakMap<Run, Map<string, { candidate: Candidate }[]>>()

/** The candidates that a rule with this path would name. */
function namedBy(run: Run, form: string): Candidate[] {
  let byForm = byRun.get(run)
  if (!byForm) {
    const all = candidates(run).flatMap((candidate) => exactForms(run, candidate).map((each) => ({ each, candidate })))
    byRun.set(run, (byForm = groupBy(all, ({ each }) => each)))
  }
  return byForm.get(form.replaceAll(run.path.sep, '/'))?.map(({ candidate }) => candidate) ?? []
}
