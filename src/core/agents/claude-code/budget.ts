// How much room the skill listing has, and which entries keep their descriptions when it is short.
import type { Run } from '../../agent-kit/run'
import type { Skill, Usage } from '../../agent-kit/types'
import { code, number } from '../../text/words'
import { columns } from './columns'
import { textIn } from './json-file'
import { isOn, settingsOf } from './settings'

const MAX_DESCRIPTION = 1536
const WEEK = 7 * 24 * 60 * 60 * 1000
const SMALL_MODEL = /(sonnet|opus)-4-[56](?!\d)|haiku-4-5/i
const OLDER_MODEL = /claude-3|(sonnet|opus)-4(-[01])?(?![-.]\d\b)(?!\d)/i

/** The width of each built-in entry. */
const BUILT_IN = {
  dataviz: 1447,
  'update-config': 707,
  'keybindings-help': 248,
  'code-review': 1075,
  simplify: 188,
  'fewer-permission-prompts': 191,
  loop: 344,
  'claude-api': 1184,
  'workflow-authoring': 252,
  run: 368,
  'plugin-authoring': 275,
  init: 67,
  'security-review': 90,
}
/** The other built-in entries always stay whole. */
const REDUCIBLE = ['init', 'security-review']

interface Line {
  name: string
  /** Its width when reduced, and when whole. */
  least: number
  whole: number
}

interface Labelled {
  skill: Skill
  /** What its line starts with. */
  label: string
}

/** Gives each offered skill its entry. They must be in the listing's order. */
export function fitToBudget(run: Run, skills: readonly Labelled[]): { found: Skill[]; budget: Usage } {
  const offered = skills.filter(({ skill }) => skill.state === 'offered')
  const own = offered.map((item) => {
    return { name: item.skill.name, least: columns(`- ${item.label}`), whole: columns(wholeEntry(item)) }
  })
  const lines = [...own, ...builtInLines(run, new Set(own.map(({ name }) => name)))]
  const max = budgetOf(run)
  const used = widthOf(lines, 'whole')
  const reduced = used > max ? reducedAmong(run, lines, max) : new Set()

  const reason = `The listing needs ${number(used)} characters and has ${number(max)}, so only its name is sent. The skills that you use most keep their descriptions.`
  const found = skills.map((item): Skill => {
    const { skill, label } = item
    if (skill.state !== 'offered') return { ...skill, listed: undefined }
    if (!reduced.has(skill.name)) return { ...skill, entry: wholeEntry(item) }
    return { ...skill, description: '', entry: `- ${label}`, listed: 'name-only', reason }
  })
  return { found, budget: { used, max, unit: 'characters' } }
}

export function maxDescription(run: Run): number {
  return Math.ceil(positive(settingsOf(run).get('skillListingMaxDescChars')?.value) ?? MAX_DESCRIPTION)
}

function wholeEntry({ skill, label }: Labelled): string {
  return skill.description ? `- ${label}: ${skill.description}` : `- ${label}`
}

function widthOf(lines: readonly Line[], form: 'least' | 'whole'): number {
  return lines.reduce((sum, line) => sum + line[form], Math.max(0, lines.length - 1))
}

function reducedAmong(run: Run, lines: readonly Line[], max: number): Set<string> {
  const now = run.place.machine.now ?? Date.now()
  const ranked = lines
    .map((line) => ({ ...line, score: scoreOf(run, line.name, now) }))
    .sort((a, b) => b.score - a.score)
  const reduced = new Set<string>()
  let room = max - widthOf(lines, 'least')
  for (const { name, least, whole } of ranked) {
    if (whole - least <= room) room -= whole - least
    else if (whole > least) reduced.add(name)
  }
  return reduced
}

function scoreOf(run: Run, name: string, now: number): number {
  const usage = (key: string): number => positive(settingsOf(run).inState('skillUsage', name, key)) ?? 0
  const count = usage('usageCount')
  return count && count * Math.max(0.1, 0.5 ** ((now - usage('lastUsedAt')) / WEEK))
}

function builtInLines(run: Run, replaced: ReadonlySet<string>): Line[] {
  const settings = settingsOf(run)
  const areOff = settings.get('disableBundledSkills')?.value === true
  return Object.entries(BUILT_IN).flatMap(([name, width]) => {
    const override = settings.get('skillOverrides', name)?.value
    if (replaced.has(name) || override === 'off' || override === 'user-invocable-only') return []
    if (areOff && name !== 'plugin-authoring') return []
    const bare = `- ${name}`.length
    const whole = override === 'name-only' ? bare : Math.min(width, bare + ': '.length + maxDescription(run))
    return { name, whole, least: REDUCIBLE.includes(name) ? bare : whole }
  })
}

function budgetOf(run: Run): number {
  const settings = settingsOf(run)
  const given = positive(Number(settings.variable('SLASH_COMMAND_TOOL_CHAR_BUDGET')))
  if (given) return given

  const model = textIn(settings.variable('ANTHROPIC_MODEL')) ?? textIn(settings.get('model')?.value) ?? ''
  const isOlder = OLDER_MODEL.test(model)
  if (isOlder) run.warn(`The skill budget of ${code(model)} was not observed. This preview uses that of Sonnet 4.5.`)
  const isSmall = isOlder || SMALL_MODEL.test(model)
  const hasLongWindow = (!isSmall || /\[1m\]$/i.test(model)) && !isOn(run, 'CLAUDE_CODE_DISABLE_1M_CONTEXT')
  const window = hasLongWindow ? 1_000_000 : 200_000
  const charactersPerToken = isSmall ? 4 : 3
  const fraction = positive(settings.get('skillListingBudgetFraction')?.value) ?? 0.01
  return Math.max(1, Math.floor(window * charactersPerToken * fraction))
}

function positive(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isFinite(value) && value > 0 ? value : undefined
}
