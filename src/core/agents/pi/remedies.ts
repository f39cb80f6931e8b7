import type { Remedies, SettingEdit } from '../../agent-kit/agent'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { groupBy } from '../../base/group-by'
import { isRecord, valueAt } from '../../formats/json'
import { candidates, type Candidate } from './candidates'
import { beforeClosing, closingRules, filterOf, isEmptied, KINDS, packagesOf, type Entry } from './packages'
import { exactForms, formIn } from './skill-rules'

export const remedies: Remedies = {
  // pi has no switch for a package. A filter that lets nothing through, for each kind of file, has that effect.
  switchPlugin(run, { id, scope }, isOn) {
    const state = isOn ? 'disabled' : 'loaded'
    const from = packagesOf(run).find(
      ({ plugin }) => plugin.id === id && plugin.scope === scope && plugin.state === state,
    )
    if (!from) return undefined
    // A project's filter can turn on again what the personal entry turns off, so it is the one to close.
    const entries = [from.overlay ?? [], from.entry].flat()
    const entry = isOn ? entries.find(isEmptied) : entries[0]
    if (!entry) return undefined
    const filters = KINDS.map((kind) => filterOf(entry, kind))
    const switched = isOn ? opened(filters) : closed(filters, isRecord(entry.value))
    const values = Object.fromEntries(KINDS.map((kind, at) => [kind, switched[at]]))
    return filterEdit(entry, values, hasClosingRules(filters))
  },

  turnOffSkill(run, { path = '' }) {
    const target = namedBy(run, path).find((each) => each.path === path && !each.barred)
    if (!target) return undefined
    const [relative = '', absolute = ''] = exactForms(run, target)
    if (target.from) return addingRule(target.from.overlay ?? target.from.entry, `-${relative}`)
    // A relative path suits a file that is shared, but several folders can hold the same one.
    const isHitToo = (other: Candidate): boolean => other.settings === target.settings && other.path !== target.path
    return ruleEdit(target, 'append', `-${namedBy(run, relative).some(isHitToo) ? absolute : relative}`)
  },

  turnOnSkill(run, { path = '' }) {
    const target = namedBy(run, path).find((each) => each.path === path && each.barred?.state === 'disabled')
    if (!target) return []
    const forms = exactForms(run, target)
    const turnsOff = (rule: string): boolean => rule.startsWith('-') && forms.includes(formIn(run, rule))
    if (!target.from) return target.entries.filter(turnsOff).map((rule) => ruleEdit(target, 'remove', rule))
    const section = valueAt(target.from.manifest, 'pi')
    // A plain source would give none of this package's skills.
    const staysObject = isRecord(section) && section.skills === undefined
    return [target.from.entry, target.from.overlay ?? []].flat().flatMap((entry) => {
      const rules = filterOf(entry, 'skills') ?? []
      const kept = rules.filter((rule) => !turnsOff(rule))
      // An empty list would turn all of the package's skills off.
      return kept.length === rules.length
        ? []
        : filterEdit(entry, { skills: kept.length > 0 ? kept : undefined }, staysObject)
    })
  },
}

type Filters = (string[] | undefined)[]

const hasClosingRules = (filters: Filters): boolean => filters.some((filter) => beforeClosing(filter) !== undefined)

/** An entry's own filters stay, and so does its being an object, which can load more than a plain source. */
function closed(filters: Filters, isObject: boolean): Filters {
  if (!isObject) return filters.map(() => [])
  return filters.map((filter) => (filter?.length === 0 ? filter : [...(filter ?? []), ...closingRules(filter ?? [])]))
}

function opened(filters: Filters): Filters {
  const wasClosed = hasClosingRules(filters)
  return filters.map((filter) => {
    const before = wasClosed ? beforeClosing(filter) : filter
    if (before === undefined) return filter
    return before.length > 0 ? before : undefined
  })
}

/** In two steps, so that the edits for several skills of one package add up. */
function addingRule({ settings, index, source, value }: Entry, rule: string): SettingEdit[] {
  const file = { path: settings, format: 'json' } as const
  const append: SettingEdit = { ...file, keys: ['packages', index, 'skills'], action: 'append', value: rule }
  return isRecord(value) ? [append] : [{ ...file, keys: ['packages', index], action: 'set', value: { source } }, append]
}

function ruleEdit({ settings }: Candidate, action: SettingEdit['action'], value: string): SettingEdit {
  return { path: settings, format: 'json', keys: ['skills'], action, value }
}

/** Sets keys of a package's entry, or with undefined takes them away. */
function filterEdit(
  { settings, index, source, value }: Entry,
  filters: Record<string, unknown>,
  staysObject: boolean,
): SettingEdit {
  const fields = Object.entries({ ...(isRecord(value) ? value : { source }), ...filters })
  const kept = fields.filter(([, each]) => each !== undefined)
  const edited = kept.length === 1 && !staysObject ? source : Object.fromEntries(kept)
  return { path: settings, format: 'json', keys: ['packages', index], action: 'set', value: edited }
}

// Many skills may be turned off at once, and one search serves them all.
const byForm = perRun((run) => {
  const all = candidates(run).flatMap((candidate) => exactForms(run, candidate).map((form) => ({ form, candidate })))
  return groupBy(all, ({ form }) => form)
})

/** The candidates that a rule with this path would name. */
function namedBy(run: Run, form: string): Candidate[] {
  const named = byForm(run).get(form.replaceAll(run.path.sep, '/')) ?? []
  return named.map(({ candidate }) => candidate)
}
