// The words and the grouping of what fills an agent's window, the same in the app and in a terminal.
import type { AgentContext, CostPart, StartupCost } from '../core'

export type Item = AgentContext['items'][number]
export type ContextPlugin = AgentContext['plugins'][number]

const PART_NAMES: Record<CostPart, string> = {
  projectGuidance: 'project guidance',
  personalGuidance: 'personal guidance',
  skills: 'skills',
  subAgents: 'sub-agents',
  other: 'other',
}

export const ROUGH =
  'A rough estimate from its files: the agent is known only from its docs, so the text that it adds is left out.'

/** The word before a number of tokens. */
export const about = ({ isRough }: { isRough?: boolean }): string => (isRough ? 'roughly' : 'about')

export interface NamedPart {
  part: CostPart
  name: string
  tokens: number
}

/** The parts that cost something, always in the same order. */
export function namedParts(parts: StartupCost['parts'] | undefined): NamedPart[] {
  return (Object.keys(PART_NAMES) as CostPart[]).flatMap((part) =>
    parts?.[part] ? { part, name: PART_NAMES[part], tokens: parts[part] } : [],
  )
}

/** "project guidance 1,200, skills 340" */
export function describeParts(parts: StartupCost['parts'] | undefined): string {
  return namedParts(parts)
    .map(({ name, tokens }) => `${name} ${tokens.toLocaleString('en')}`)
    .join(', ')
}

export const LISTED: Record<NonNullable<Item['listed']>, string> = {
  'name-only': 'by name only',
  cut: 'description cut',
  nothing: 'no room in the list',
}

const KIND_NAMES: Record<string, string> = {
  guidance: 'Guidance',
  memory: 'Memory',
  setting: 'Text from settings',
  'output-style': 'Output styles',
  'mcp-server': 'MCP servers',
  code: 'Programs',
  wrapper: 'Headings and labels',
}

/** A kind that has no name here is called by its own. */
const kindName = (kind: string): string => KIND_NAMES[kind] ?? `${kind.charAt(0).toUpperCase()}${kind.slice(1)}s`

export interface KindGroup {
  name: string
  tokens: number
  items: Item[]
}

/** The user's own things, the project's, one plugin's, or the agent's lines round them all. */
export interface OriginGroup {
  name: string
  plugin?: ContextPlugin
  tokens: number
  kinds: KindGroup[]
}

const sum = (all: readonly { tokens?: number }[]): number => all.reduce((total, { tokens = 0 }) => total + tokens, 0)
const largestFirst = (a: { tokens: number }, b: { tokens: number }): number => b.tokens - a.tokens

function kindsOf(items: readonly Item[]): KindGroup[] {
  return [...new Set(items.map(({ kind }) => kind))]
    .map((kind) => {
      const members = items.filter((item) => item.kind === kind)
      return { name: kindName(kind), tokens: sum(members), items: members }
    })
    .sort(largestFirst)
}

function groupNameOf({ kind, origin, plugin }: Item): string {
  if (kind === 'wrapper') return 'Added by the agent'
  if (plugin !== undefined) return `Plugin ${plugin}`
  return origin === 'project' ? 'Project' : 'Personal'
}

/** Largest first at each level. A plugin that gives nothing has a group too, which says why. */
export function groupsOf({ items, plugins }: AgentContext): OriginGroup[] {
  const owner = (name: string | undefined): ContextPlugin | undefined =>
    plugins.find((each) => each.name === name && each.state === 'loaded') ?? plugins.find((each) => each.name === name)
  const groups = [...new Set(items.map(groupNameOf))].map((name): OriginGroup => {
    const members = items.filter((item) => groupNameOf(item) === name)
    return { name, plugin: owner(members[0]?.plugin), tokens: sum(members), kinds: kindsOf(members) }
  })
  const others = plugins.filter((plugin) => !groups.some((group) => group.plugin === plugin))
  return [
    ...groups.sort(largestFirst),
    ...others.map((plugin) => ({ name: `Plugin ${plugin.name}`, plugin, tokens: 0, kinds: [] })),
  ]
}

/** "5,000 → 4,200 tokens at the start (saves 800)" */
export function describeShift({
  before,
  after,
  isRough,
}: {
  before: number
  after: number
  isRough?: boolean
}): string {
  const figure = (tokens: number): string => tokens.toLocaleString('en')
  const difference =
    before === after ? '' : ` (${after < before ? 'saves' : 'adds'} ${figure(Math.abs(after - before))})`
  return `${figure(before)} → ${figure(after)} tokens at the start${difference}${isRough ? ', a rough estimate' : ''}`
}
