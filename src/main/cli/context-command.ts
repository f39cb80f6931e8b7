import path from 'node:path'
import {
  abbreviateHome,
  agentById,
  contextIn,
  count,
  groupBy,
  number,
  type AgentContext,
  type ContextItem,
  type CostPart,
} from '../../core'
import { tokenCounter } from '../platform/tokens'
import { machine, placeAt } from './context'
import { printJson, printLines, table } from './output'

interface Options {
  cwd?: string
  agent?: string[]
  json?: boolean
}

const PARTS: Record<CostPart, string> = {
  projectGuidance: 'project guidance',
  personalGuidance: 'personal guidance',
  skills: 'skills',
  subAgents: 'sub-agents',
  other: 'other',
}
const LISTED = { 'name-only': 'by name only', cut: 'description cut', nothing: 'no room in the list' }
const BAR_WIDTH = 20

export async function contextCommand({ cwd, agent, json }: Options): Promise<void> {
  const contexts = contextIn(machine, { cwd: placeAt(cwd).cwd, agents: agent }, await tokenCounter())
  if (json) printJson(contexts)
  else printLines(contexts.flatMap(describe))
}

function describe({ agent, tokens, parts, notCounted, items, plugins }: AgentContext): string[] {
  const { name } = agentById(agent)
  const named = Object.entries(parts ?? {}).flatMap(([part, size]) =>
    size > 0 ? `${PARTS[part as CostPart]} ${number(size)}` : [],
  )
  const head =
    tokens === null
      ? `${name}: known from its docs alone, so there are no tokens`
      : `${name}: about ${count(tokens, 'token')} at the start${named.length > 0 ? ` (${named.join(', ')})` : ''}`
  // The items come costliest first, and so do the groups.
  const groups = [...groupBy(items, ({ origin, kind }) => `${origin.replace(':', ' ')}: ${kind.replace('-', ' ')}`)]
    .map(([title, members]) => ({ title, members, size: members.reduce((sum, each) => sum + (each.tokens ?? 0), 0) }))
    .sort((a, b) => b.size - a.size)
  const rows = groups.flatMap(({ title, members, size }) => [
    [title, size > 0 ? number(size).padStart(7) : '', '█'.repeat(Math.ceil((BAR_WIDTH * size) / (tokens || 1)))],
    ...members.map((item) => [
      `  ${item.name}`,
      item.tokens === undefined ? '' : number(item.tokens).padStart(7),
      remarkOn(item),
    ]),
  ])
  return [
    head,
    ...table(rows, '  '),
    ...plugins.flatMap(({ id, state, reason }) =>
      state === 'loaded' ? [] : `  The plugin ${id} is not loaded. ${reason}`,
    ),
    ...(notCounted ? [`  ${notCounted}`] : []),
    '',
  ]
}

function remarkOn({ state, reason, listed, path: at }: ContextItem): string {
  if (state === 'runs')
    return `adds text that cannot be known from the disk${at ? `; turned on in ${abbreviateHome(path, machine.home, at)}` : ''}`
  if (state !== 'offered' && state !== 'sent') return `${state}: ${reason}`
  return listed ? LISTED[listed] : ''
}
