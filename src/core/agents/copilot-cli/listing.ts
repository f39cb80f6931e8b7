import type { Skills } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import type { Skill } from '../../agent-kit/types'
import { escapeXml } from '../../text/escape'
import { codeUnitOrder } from '../../text/order'
import { count, number } from '../../text/words'
import { skillSettings } from './settings'

const MAX_CHARACTERS = 15_000

/** The built-in skills, each with the length of its entry. They come after all others, but before commands. */
export const BUILT_IN = new Map([
  ['customize-cloud-agent', 444],
  ['github-pr-media', 325],
])

/** Each kind of place that a skill can come from, with what its entry calls it. */
const LOCATIONS = {
  cwd: 'project',
  above: 'project',
  config: 'user',
  shared: 'user',
  plugin: 'plugin',
  extra: 'custom',
}

export type SkillPlace = keyof typeof LOCATIONS

export function entryOf({ name, description }: Skill, place: SkillPlace): string {
  return `<skill>\n  <name>${name}</name>\n  <description>${escapeXml(description)}</description>\n  <location>${LOCATIONS[place]}</location>\n</skill>\n`
}

/** Each unbroken run from one kind of place is sorted by name. Those that are not listed come last. */
export function inListingOrder(skills: readonly Skill[], placeOf: (skill: Skill) => SkillPlace): Skill[] {
  const runs: Skill[][] = []
  let last: Skill | undefined
  for (const skill of skills.filter(({ entry }) => entry !== undefined)) {
    if (!last || placeOf(last) !== placeOf(skill) || last.isCommand !== skill.isCommand) runs.push([])
    runs.at(-1)?.push(skill)
    last = skill
  }
  const listed = runs.flatMap((each) => each.sort((a, b) => codeUnitOrder(a.name, b.name)))
  return [...listed, ...skills.filter(({ entry }) => entry === undefined)]
}

/** From the first entry that does not fit, skills are listed by name alone. */
export function withinBudget(run: Run, skills: readonly Skill[]): Skills {
  const asked = Number(run.env.SKILL_CHAR_BUDGET)
  const max = Number.isInteger(asked) && asked > 0 ? asked : MAX_CHARACTERS
  const past = `Copilot CLI’s listing of skills is past ${number(max)} characters`
  const firstCommand = skills.find(({ isCommand, entry }) => isCommand && entry !== undefined)
  const entries: string[] = []
  const names: string[] = []
  let used = 0

  const found = skills.map((skill): Skill => {
    if (skill.entry === undefined) return skill
    used += skill.entry.length + (skill === firstCommand ? builtInLength(run, skills) : 0)
    if (used <= max) {
      entries.push(skill.entry)
      return skill
    }
    names.push(skill.name)
    const reason = `${past}, so the model gets only its name.`
    return { ...skill, description: '', entry: skill.name, listed: 'name-only', reason }
  })
  if (names.length > 0) {
    entries.push(`Additional skills available (invoke by name): ${names.join(', ')}\n`)
    run.warn(`${past}, so the model gets no description for ${count(names.length, 'skill')}.`)
  }
  return { found, listing: entries.join(''), budget: { used, max, unit: 'characters' } }
}

/** Of the built-in skills that are neither replaced nor turned off. */
function builtInLength(run: Run, skills: readonly Skill[]): number {
  const own = skills.filter(({ state }) => state === 'offered' || state === 'explicit').map(({ name }) => name)
  const gone = [...own, ...skillSettings(run).disabled]
  return [...BUILT_IN].reduce((sum, [name, length]) => sum + (gone.includes(name) ? 0 : length), 0)
}
