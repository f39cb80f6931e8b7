// How what one agent gets in one folder differs after a change.
import type { Extra, ExtraKind } from '../agent-kit/extras'
import type { Skill, SkillState, Source } from '../agent-kit/types'
import type { AgentView } from '../preview/agent-view'
import { identityOf, reaches } from '../preview/arrival'
import { code, lineRange } from '../text/words'
import { linesOfText } from './moved-text'

export type Shift = [verb: Verb, thing: string]

/** Each with whether it is a loss. */
const VERBS = {
  'now gets': false,
  'now gets all of': false,
  'now gets twice': true,
  'now loses': true,
  'no longer gets': true,
  'no longer gets some lines of': true,
  'is now offered': false,
  'is no longer offered': true,
  'can now be given': false,
  'can no longer be given': true,
  'now has turned off': false,
  'no longer has turned off': true,
  'now takes': true,
  'gets other text in': false,
  'now loads': false,
  'no longer loads': true,
  'now runs': true,
  'no longer runs': true,
}
type Verb = keyof typeof VERBS

export const isHarm = (verb: Verb): boolean => VERBS[verb]

function arriving(view: AgentView): Map<string, Source> {
  const sources = view.sources().filter((source) => reaches(source) || source.fate === 'cut')
  // A file that is sent counts before a second name for it.
  sources.sort((a, b) => Number(b.fate === 'duplicate') - Number(a.fate === 'duplicate'))
  return new Map(sources.map((each) => [identityOf(each), each]))
}

/** The lines of its files that it is sent, or would be when they apply. */
export function linesGot(view: AgentView): Set<string> {
  const sent = Object.values(view.texts).flatMap((text) => text?.segments ?? [])
  const texts = new Map<string, string>()
  for (const each of sent)
    if (each.kind !== 'wrapper') texts.set(each.file.path, (texts.get(each.file.path) ?? '') + each.text)
  for (const { path, fate } of arriving(view).values())
    if (!texts.has(path) && fate !== 'duplicate') texts.set(path, view.place.files.text(path) ?? '')
  return new Set([...texts.values()].flatMap(linesOfText))
}

export function sourceShifts(before: AgentView, after: AgentView): Shift[] {
  const [old, now] = [arriving(before), arriving(after)]
  // A link that is aimed elsewhere is another file under the same name.
  const isNamedIn = (sources: Map<string, Source>, name: string): boolean =>
    [...sources.values()].some(({ shown }) => shown === name)
  const shifts: Shift[] = []
  for (const [identity, { shown, lost, times = 1 }] of now) {
    const was = old.get(identity)
    if (lost && lost.from !== was?.lost?.from) shifts.push(['now loses', `${lineRange(lost)} of ${code(shown)}`])
    else if (times > (was?.times ?? 1)) shifts.push(['now gets twice', code(shown)])
    else if (!was && !isNamedIn(old, shown)) shifts.push(['now gets', code(shown)])
    else if (was?.lost && !lost) shifts.push(['now gets all of', code(shown)])
  }
  const gone = [...old].filter(([identity]) => !now.has(identity))
  const lines = gone.length > 0 ? linesGot(after) : new Set<string>()
  for (const [identity, { shown }] of gone) {
    // Nothing is lost with a file whose every line still comes from another.
    const own = linesOfText(before.place.files.text(identity) ?? '')
    if (own.every((line) => lines.has(line))) continue
    shifts.push([isNamedIn(now, shown) ? 'no longer gets some lines of' : 'no longer gets', code(shown)])
  }
  return shifts
}

const STATE_VERBS: [state: SkillState, comes: Verb, goes: Verb][] = [
  ['offered', 'is now offered', 'is no longer offered'],
  ['explicit', 'can now be given', 'can no longer be given'],
  ['disabled', 'now has turned off', 'no longer has turned off'],
]

export function skillShifts(before: AgentView, after: AgentView): Shift[] {
  const shifts: Shift[] = []
  const named = (name: string): string => `the skill ${code(name)}`
  for (const [state, comes, goes] of STATE_VERBS) {
    const [old, now] = [skillsIn(before, state), skillsIn(after, state)]
    for (const [name, { path }] of now) {
      const was = old.get(name)
      if (!was) shifts.push([comes, named(name)])
      else if (
        state === 'offered' &&
        path &&
        was.path &&
        path !== was.path &&
        before.place.files.text(was.path) !== after.place.files.text(path)
      )
        shifts.push(['now takes', `${named(name)} from ${code(after.place.show(path))}`])
    }
    for (const name of old.keys()) if (!now.has(name)) shifts.push([goes, named(name)])
  }
  const withVerbs = (...verbs: Verb[]): Set<string> =>
    new Set(shifts.flatMap(([verb, thing]) => (verbs.includes(verb) ? thing : [])))
  const gained = withVerbs('is now offered', 'can now be given')
  const lost = withVerbs('is no longer offered', 'can no longer be given')
  return shifts.filter(([verb, thing]) => {
    if (verb === 'now has turned off') return !lost.has(thing)
    // A skill that was off and is gone has not been turned on, unless another has come in its place.
    return verb !== 'no longer has turned off' || (gained.size > 0 && !gained.has(thing))
  })
}

export function skillsIn(view: AgentView, state: SkillState): Map<string, Skill> {
  return new Map(view.skills().found.flatMap((skill) => (skill.state === state ? [[skill.name, skill]] : [])))
}

function shiftsBetween(old: ReadonlySet<string>, now: ReadonlySet<string>, comes: Verb, goes: Verb): Shift[] {
  return [
    ...[...now].filter((each) => !old.has(each)).map((each): Shift => [comes, each]),
    ...[...old].filter((each) => !now.has(each)).map((each): Shift => [goes, each]),
  ]
}

export function pluginShifts(before: AgentView, after: AgentView): Shift[] {
  const loadedIn = (view: AgentView): Set<string> =>
    new Set(view.extras().plugins.flatMap(({ name, state }) => (state === 'loaded' ? `the plugin ${code(name)}` : [])))
  return shiftsBetween(loadedIn(before), loadedIn(after), 'now loads', 'no longer loads')
}

const EXTRA_NOUNS: Record<ExtraKind, string> = {
  'sub-agent': 'the sub-agent',
  'output-style': 'the output style',
  setting: 'the text of',
  hook: 'the hook',
  'mcp-server': 'the MCP server',
  code: 'the program',
}

const EXTRA_VERBS: [state: Extra['state'], comes: Verb, goes: Verb][] = [
  ['offered', 'is now offered', 'is no longer offered'],
  ['sent', 'now gets', 'no longer gets'],
  ['runs', 'now runs', 'no longer runs'],
]

/** Programs cost nothing that can be counted, so only this tells that a change starts or stops one. */
export function extraShifts(before: AgentView, after: AgentView): Shift[] {
  // A hook's name is only its event.
  const named = ({ kind, name, plugin }: Extra): string =>
    `${EXTRA_NOUNS[kind]} ${code(name)}${kind === 'hook' && plugin !== undefined ? ` of ${code(plugin)}` : ''}`
  return EXTRA_VERBS.flatMap(([state, comes, goes]) => {
    const namesIn = (view: AgentView): Set<string> =>
      new Set(view.extras().extras.flatMap((extra) => (extra.state === state ? named(extra) : [])))
    return shiftsBetween(namesIn(before), namesIn(after), comes, goes)
  })
}
