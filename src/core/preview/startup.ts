// The one definition of what an agent's start costs. Every screen and command shows this number.
import { code, count, list } from '../text/words'
import type { AgentView } from './agent-view'
import { contextOf, type ContextItem, type CostPart } from './context'
import type { CountTokens } from './cost'
import { roughnessOf, type Rough } from './rough'

export interface StartupCost extends Rough {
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

export function startupCostOf(
  view: AgentView,
  countTokens: CountTokens,
  items = contextOf(view, countTokens),
): StartupCost {
  const parts = { projectGuidance: 0, personalGuidance: 0, skills: 0, subAgents: 0, other: 0 }
  for (const { part, tokens = 0 } of items) parts[part] += tokens
  const total = Object.values(parts).reduce((sum, part) => sum + part)
  return { total, parts, notCounted: notCounted(items), ...roughnessOf(view.agent) }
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
    ? `${always} Nor is the text of ${list(unknown)}, which cannot be known from your files.`
    : always
}
