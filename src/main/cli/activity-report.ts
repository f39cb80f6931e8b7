import path from 'node:path'
import {
  abbreviateHome,
  agentById,
  count,
  groupBy,
  list,
  number,
  type Coverage,
  type JudgedRun,
  type PassedOver,
  type UnusedSkills,
  type UseRow,
} from '../../core'
import type { ActivityStatus } from '../../shared/activity'
import { machine } from './context'
import { table } from './output'

export interface ActivityReport extends Pick<ActivityStatus, 'coverage' | 'passedOver' | 'unread'> {
  runs: JudgedRun[]
  skills: UseRow[]
  subAgents: UseRow[]
  plugins: UseRow[]
  unused: UnusedSkills[]
}

const MAX_RUNS = 20

const nameOf = (agent: string): string => agentById(agent).name
const covered = ({ runs, days }: Coverage): string => `${count(runs, 'run')} over ${count(days, 'day')}`

/** `2026-03-09 14:05`, in local time. */
export function localTime(iso: string): string {
  const time = new Date(iso)
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ')
}

export function describeActivity(report: ActivityReport): string[] {
  const blocks = [
    describeRuns(report),
    describeUse('Skills', report.skills),
    describeUse('Sub-agents', report.subAgents),
    describeUse('Plugins', report.plugins),
    report.unused.map(describeUnused),
    [...describePassedOver(report.passedOver), ...report.unread.map(({ reason }) => reason)],
  ]
  return blocks.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])).slice(1)
}

function describeRuns({ runs, coverage }: ActivityReport): string[] {
  if (runs.length === 0) return ['No runs were found in the agents’ transcripts.']
  const matches = [...groupBy(runs, ({ match }) => match)].map(([match, own]) => `${number(own.length)} ${match}`)
  const rows = runs
    .slice(0, MAX_RUNS)
    .map(({ time, agent, version = '', cwd, match, reason }) => [
      localTime(time),
      `${nameOf(agent)} ${version}`,
      abbreviateHome(path, machine.home, cwd),
      match,
      match === 'confirmed' ? '' : reason,
    ])
  const more =
    runs.length > MAX_RUNS ? [`  and ${count(runs.length - MAX_RUNS, 'earlier run')}, which --json lists`] : []
  return [`${covered(coverage)}: ${matches.join(', ')}`, ...table(rows, '  '), ...more]
}

function describeUse(title: string, rows: readonly UseRow[]): string[] {
  const namesakes = groupBy(rows, ({ agent, name }) => `${agent} ${name}`)
  const cells = rows.map(({ name, path: at, agent, tokens, uses, lastUsed, offered, standing, reason }) => [
    at && namesakes.get(`${agent} ${name}`)?.length !== 1
      ? `${name} (${abbreviateHome(path, machine.home, at)})`
      : name,
    nameOf(agent),
    tokens === undefined ? '' : count(tokens, 'token'),
    count(uses, 'use'),
    lastUsed ? `last ${localTime(lastUsed)}` : standing === 'unused' ? `unused in ${covered(offered)}` : (reason ?? ''),
  ])
  return rows.length > 0 ? [title, ...table(cells, '  ')] : []
}

function describeUnused({ agent, keys, tokens, isUpperBound, coverage }: UnusedSkills): string {
  const [cost, were, them] = keys.length === 1 ? ['costs', 'was', 'it'] : ['cost', 'were', 'them']
  const price = `${isUpperBound ? 'up to' : 'about'} ${count(tokens, 'token')}`
  return `${nameOf(agent)}: ${count(keys.length, 'skill')} ${cost} ${price} in each run and ${were} not used in ${covered(coverage)}. Activity, in the app, can turn ${them} off.`
}

function describePassedOver({ unknown, malformed, oversized, unfinished, unreadable }: PassedOver): string[] {
  const counts = [
    unknown && count(unknown, 'unknown record'),
    malformed && count(malformed, 'damaged line'),
    oversized && count(oversized, 'oversized line'),
    unfinished && count(unfinished, 'half-written line'),
    unreadable && count(unreadable, 'unreadable file'),
  ].flatMap((each) => each || [])
  return counts.length > 0 ? [`Skipped: ${list(counts)}.`] : []
}
