import type { Skills } from '../../agent-kit/agent'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import {
  entriesOf,
  readSkill,
  shadowed,
  skillFilesIn,
  withEntries,
  type SkillReading,
} from '../../agent-kit/skill-steps'
import type { PromptTemplate, Skill } from '../../agent-kit/types'
import { Failure } from '../../disk/disk'
import type { SourceFile } from '../../text/source-file'
import { headerOf, textAt } from './front-matter'
import { field } from './listing'
import { foldersOf, kindByName, PROMPTS, SKILLS } from './places'
import { isOn, whyOff } from './settings'
import { filesIn } from './walk'

const MAX_DESCRIPTION = 1024
const TOOL_BUDGET = 15_000

export const MANUAL = 'It has `disable-model-invocation: true`, so the model is not told of it.'

export function skills(run: Run): Skills {
  const all = withEntries(
    settled(run),
    ({ name, description, path }) =>
      `<skill>\n${field('name', name)}${field('description', description)}<file>${path}</file>\n</skill>`,
  )
  const hasBudget = isOn(run, 'github.copilot.chat.skillTool.enabled')
  const found = hasBudget ? withinBudget(run, all) : all
  return {
    found,
    listing: entriesOf(found).join('\n'),
    budget: hasBudget ? { used: entriesOf(all).join('').length, max: TOOL_BUDGET, unit: 'characters' } : undefined,
    prompts: promptsOf(run),
  }
}

/** The first with a name wins, even if it is then left out. */
function settled(run: Run): Skill[] {
  const folders = foldersOf(run, SKILLS)
  const allOff = isOn(run, 'chat.useAgentSkills') ? undefined : whyOff(run, 'chat.useAgentSkills')
  const winners = new Map<string, Skill>()
  const found = new Map<string, Skill>()
  for (const folder of ['project', 'personal'].flatMap((first) => folders.filter(({ scope }) => scope === first))) {
    const off = allOff ?? folder.off
    for (const path of skillFilesIn(run, folder.path).filter((at) => !found.has(at))) {
      const skill = readSkill(run, path, parseSkill)
      const winner = winners.get(skill.name)
      if (off) found.set(path, { ...skill, state: 'disabled', reason: off, listed: undefined })
      else found.set(path, winner ? shadowed(run, { ...skill, listed: undefined }, winner) : skill)
      if (!off && !winner && run.files.isFile(path)) winners.set(skill.name, skill)
    }
  }
  return [...found.values()]
}

function parseSkill(file: SourceFile, name: string): SkillReading {
  const header = headerOf(file)
  if (file.text.startsWith('\uFEFF---'))
    return { rejected: 'It starts with a byte-order mark, which hides its front matter.' }
  if (header.bodyAt === 0) return { rejected: 'It does not start with front matter.' }
  const written = textAt(header, 'description')
  if (written === undefined) return { rejected: 'It needs a `description` that is text.' }
  const whole = written.replace(/<[^>]+(>|$)/g, (tag, end) => (end ? '' : tag))
  const description = whole.slice(0, MAX_DESCRIPTION)
  if (textAt(header, 'disable-model-invocation') === 'true')
    return { name, description, state: 'explicit', reason: MANUAL }
  if (description === whole) return { name, description }
  return { name, description, listed: 'cut', reason: 'Its description is cut to 1,024 characters.' }
}

function withinBudget(run: Run, all: readonly Skill[]): Skill[] {
  let used = 0
  return all.map((skill) => {
    used += skill.entry?.length ?? 0
    if (skill.entry === undefined || used <= TOOL_BUDGET) return skill
    run.warn('The list of skills is past its budget. That was not recorded, so the place of the cut may differ.')
    const reason = 'With `github.copilot.chat.skillTool.enabled`, skills past 15,000 characters are sent by name only.'
    return { ...skill, description: '', entry: skill.name, listed: 'name-only', reason }
  })
}

export const promptsOf = perRun((run): PromptTemplate[] => {
  const paths = foldersOf(run, PROMPTS).flatMap((folder) => (folder.off ? [] : filesIn(run, folder, 0)))
  return [...new Set(paths)].flatMap((path) => {
    const file = kindByName(run, path) === 'prompt' && run.files.open(path)
    if (!file || file instanceof Failure) return []
    const header = headerOf(file)
    const name = textAt(header, 'name') ?? run.path.basename(path, '.prompt.md')
    return { name, description: textAt(header, 'description') ?? '', body: file.text.slice(header.bodyAt), path }
  })
})
