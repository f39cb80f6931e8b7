// The one definition of what an agent's start costs. Every screen and command shows this number.
import { isKnown } from '../agent-kit/agent'
import { code, count, list } from '../text/words'
import type { AgentView } from './agent-view'
import { contextOf, type ContextItem, type CostPart } from './context'
import type { CountTokens } from './cost'

export interface StartupCost {
  /** Estimated tokens: the sum of the parts, and of the context's items. */
  total: number
  parts: Record<CostPart, number>
  /** A sentence on what the total leaves out. */
  notCounted: string
}

const UNKNOWN_KINDS = [
  ['hook', 'hook'],
  ['mcp-server', 'MCP server'],
  ['code', 'program'],
] as const

/** Undefined for an agent whose text is not known. */
export function startupCostOf(
  view: AgentView,
  countTokens: CountTokens,
  items = contextOf(view, countTokens),
): StartupCost | undefined {
  if (!isKnown(view.agent, 'text')) return undefined
  const parts = { projectGuidance: 0, personalGuidance: 0, skills: 0, subAgents: 0, other: 0 }
  for (const { part, tokens = 0 } of items) parts[part] += tokens
  return { total: Object.values(parts).reduce((sum, part) => sum + part), parts, notCounted: notCounted(items) }
}

function notCounted(items: readonly ContextItem[]): string {
  const running = UNKNOWN_KINDS.flatMap(([kind, noun]) => {
    const { length } = items.filter((item) => item.kind === kind && item.state === 'runs')
    return length > 0 ? count(length, noun) : []
  })
  const unmeasured = items.filter(({ state, tokens }) => state === 'sent' && tokens === undefined)
  const unknown = [...running, ...unmeasured.map(({ name }) => code(name))]
  const always = 'Not counted: the agent’s built-in prompt, tools and skills, and what it adds when it reads a file.'
  return unknown.length > 0
    ? `${always} Nor is the text of ${list(unknown)}, which cannot be known from the disk.`
    : always
}
