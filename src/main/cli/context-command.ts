import path from 'node:path'
import { abbreviateHome, agentById, contextIn, count, number, type AgentContext, type Measured } from '../../core'
import { about, groupsOf, LISTED, namedParts, ROUGH, type Item, type OriginGroup } from '../../shared/context'
import { tokenCounter } from '../platform/tokens'
import { localTime } from './activity-report'
import { measuredIn } from './activity-store'
import { machine, placeAt } from './context'
import { printJson, printLines, table } from './output'

interface Options {
  cwd?: string
  agent?: string[]
  json?: boolean
}

const BAR_WIDTH = 30

export async function contextCommand({ cwd, agent, json }: Options): Promise<void> {
  const folder = placeAt(cwd).cwd
  const predicted = contextIn(machine, { cwd: folder, agents: agent }, await tokenCounter())
  const measured = await measuredIn(
    folder,
    predicted.map((each) => each.agent),
  )
  const contexts = predicted.map((each) => ({
    ...each,
    measured: measured.find(({ run }) => run.agent === each.agent),
  }))
  if (json) printJson(contexts)
  else printLines(contexts.flatMap(describe))
}

const figure = (tokens: number | undefined): string => (tokens ? number(tokens) : '').padStart(7)

function describe(context: AgentContext & { measured?: Measured }): string[] {
  const { agent, tokens, parts, notCounted, isRough, warnings } = context
  const { name } = agentById(agent)
  const picture = namedParts(parts).map((part) => [
    part.name,
    figure(part.tokens),
    '█'.repeat(Math.ceil((BAR_WIDTH * part.tokens) / (tokens || 1))),
  ])
  const rows = groupsOf(context).flatMap(rowsOf)
  return [
    `${name}: ${about(context)} ${count(tokens, 'token')} at the start`,
    ...table(picture, '  '),
    ...(isRough ? [`  ${ROUGH}`] : []),
    `  ${notCounted}`,
    ...warnings.map((text) => `  ! ${text}`),
    ...(rows.length > 0 ? ['', ...table(rows, '  ')] : []),
    ...(context.measured ? describeMeasured(context.measured) : []),
    '',
  ]
}

function describeMeasured({ run, sizes }: Measured): string[] {
  const rows = sizes.map(({ kind, name, tokens }) => [
    `${kind === 'hook' ? 'Hook' : 'MCP server'} ${name}`,
    figure(tokens),
  ])
  const heading = `  Measured in the last run here, of ${localTime(run.time)}, and not in the total:`
  return rows.length > 0 ? ['', heading, ...table(rows, '    ')] : []
}

function rowsOf({ name, plugin, tokens, kinds }: OriginGroup): string[][] {
  return [
    [name, figure(tokens), plugin && plugin.state !== 'loaded' ? `${plugin.id} is not loaded. ${plugin.reason}` : ''],
    ...kinds.flatMap((kind) => [
      [`  ${kind.name}`, figure(kind.tokens), ''],
      ...kind.items.map((item) => [`    ${item.name}`, figure(item.tokens), remarkOn(item)]),
    ]),
  ]
}

function remarkOn({ state, reason, listed, path: at }: Item): string {
  if (state === 'runs') return `${reason}${at ? ` Turned on in ${abbreviateHome(path, machine.home, at)}.` : ''}`
  if (state !== 'offered' && state !== 'sent') return `${state}: ${reason}`
  return listed ? LISTED[listed] : ''
}
