import type { Skills } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import type { Skill } from '../../agent-kit/types'
import { escapeXml } from '../../text/escape'
import { count, number } from '../../text/words'

const MAX_CHARACTERS = 15_000

/** The built-in skills, each with the length of its entry. They come after all others, but before commands. */
export const BUILT_IN = new Map([
  ['customize-cloud-agent', 444],
  ['github-pr-media', 325],
])

export type Location = 'project' | 'user' | 'custom'

export function entryOf({ name, description }: Skill, location: Location): string {
  return `<skill>\n  <name>${name}</name>\n  <description>${escapeXml(description)}</description>\n  <location>${location}</location>\n</skill>\n`
}

/** From the first entry that does not fit, skills are listed by name alone. */
export function withinBudget(run: Run, skills: readonly Skill[]): Skills {
  const firstCommand = skills.find(({ isCommand }) => isCommand)
  const isReplaced = (name: string): boolean => skills.some((skill) => skill.name === name && skill.entry !== undefined)
  const builtIn = [...BUILT_IN].reduce((sum, [name, length]) => sum + (isReplaced(name) ? 0 : length), 0)
  const entries: string[] = []
  const names: string[] = []
  let used = 0

  const found = skills.map((skill) => {
    if (skill === firstCommand) used += builtIn
    if (skill.entry === undefined) return skill
    used += skill.entry.length
    if (used > MAX_CHARACTERS) names.push(skill.name)
    else entries.push(skill.entry)
    return used > MAX_CHARACTERS ? { ...skill, entry: skill.name } : skill
  })
  if (names.length > 0) {
    entries.push(`Additional skills available (invoke by name): ${names.join(', ')}\n`)
    run.warn(
      `Copilot CLI’s listing of skills is past ${number(MAX_CHARACTERS)} characters, so the model gets no description for ${count(names.length, 'skill')}.`,
    )
  }
  return { found, listing: entries.join(''), budget: { used, max: MAX_CHARACTERS, unit: 'characters' } }
}
