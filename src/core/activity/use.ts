// How often each skill, sub-agent and plugin was used, and which can be called unused.
import type { Agent } from '../agent-kit/agent'
import { groupBy } from '../base/group-by'
import type { Task } from '../base/task'
import { Failure } from '../disk/disk'
import type { Machine } from '../disk/place'
import type { CountTokens } from '../preview/cost'
import { coverageOf, isoTime, periodStart, runsIn, type AgentRun, type RunFilter, type StrayUse } from './runs'
import { nameOf, talliesOf, type Tally } from './tallies'
import type { UnusedSkills, UseRow } from './types'

export interface UseRequest {
  /** All that are known, the newest first: a use outside the filter still keeps a skill from being called unused. */
  runs: readonly AgentRun[]
  filter: RunFilter
  /** The agents that have a transcript which could not be opened. */
  incomplete?: readonly string[]
  strayUses?: readonly StrayUse[]
}

export function* useBy(
  machine: Machine,
  agent: Agent,
  { runs: all, filter, incomplete, strayUses = [] }: UseRequest,
  countTokens: CountTokens,
): Task<{ rows: UseRow[]; unused: UnusedSkills[] }> {
  const from = periodStart(machine, filter.days)
  const own = all.filter((run) => run.agent === agent.id)
  const here = runsIn(machine, own, { cwd: filter.cwd })
  const [runs, older] = [here.filter(({ time }) => time >= from), here.filter(({ time }) => time < from)]
  const tallies = yield* talliesOf(machine, agent, { runs, older, from }, countTokens)

  const uses = [
    ...own.flatMap(({ uses, time: start }) => uses.filter(({ time = start }) => time >= from)),
    ...strayUses.filter((use) => use.agent === agent.id && (use.time ?? from) >= from),
  ]
  const usedAnywhere = new Set(uses.map((use) => `${use.kind} ${nameOf(machine, use)}`))
  const unnamed = new Set(uses.flatMap(({ kind, name, path }) => ((name ?? path) ? [] : kind)))
  function doubtAbout(tally: Tally): string | undefined {
    const { kind, name, path, today } = tally
    if (!agent.transcripts?.showsUseOf.includes(kind)) return `${agent.name}’s transcripts do not show every use.`
    const [now] = today.values()
    // A plugin's skill may be called without the plugin's name.
    const names = [name, name.split(':').at(-1), nameOf(machine, { path }), now?.offer.aliasOf(now.item)]
    if (names.some((each) => each && usedAnywhere.has(`${kind} ${each}`)))
      return 'One with the same name was used elsewhere.'
    if (unnamed.has(kind)) return 'A transcript records a use in an unknown format, which may be a use of this one.'
    if (incomplete?.includes(agent.id)) return 'A transcript could not be opened, and may show that it was used.'
    return isNewer(tally, runs) ? 'It is newer than the period that the runs cover.' : undefined
  }

  const judged = tallies.map((tally) => ({ tally, row: rowOf(machine, agent, tally, doubtAbout) }))
  const plugins = [...groupBy(judged, ({ tally }) => tally.plugin)].flatMap(([name, members]) =>
    name === undefined ? [] : pluginRow(machine, agent, name, members),
  )
  const unused = judged.filter(({ row }) => row.kind === 'skill' && row.standing === 'unused').map(({ tally }) => tally)
  return { rows: [...judged.map(({ row }) => row), ...plugins], unused: proposal(machine, agent, unused) }
}

/** It is as old as the period if the first run was offered it, or if its file is older and no run went without it. */
function isNewer({ kind, runs: offered, today }: Tally, runs: readonly AgentRun[]): boolean {
  const first = offered.at(-1)?.time ?? Infinity
  const earlier = runs.filter((run) => run.time < first)
  if (earlier.length === 0) return false
  const folders = new Set(offered.map(({ cwd }) => cwd))
  if (earlier.some((run) => run.offered[kind] && folders.has(run.cwd))) return true
  const [now] = today.values()
  const stat = now?.item.path === undefined ? undefined : now.offer.place.files.stat(now.item.path)
  return !stat || stat instanceof Failure || (stat.changedAt ?? 0) > (earlier.at(-1)?.time ?? 0)
}

function timesOf(useTimes: readonly number[]): Pick<UseRow, 'uses' | 'lastUsed'> {
  const last = useTimes.reduce((latest, time) => Math.max(latest, time), 0)
  return { uses: useTimes.length, lastUsed: last > 0 ? isoTime(last) : undefined }
}

function rowOf(machine: Machine, agent: Agent, tally: Tally, doubtAbout: (tally: Tally) => string | undefined): UseRow {
  const { key, kind, name, path, plugin, useTimes, runs, today } = tally
  const [now] = today.values()
  const reason = useTimes.length > 0 ? undefined : doubtAbout(tally)
  return {
    key,
    agent: agent.id,
    kind,
    name,
    path,
    plugin,
    ...timesOf(useTimes),
    offered: coverageOf(machine, runs),
    cwd: now?.offer.place.cwd,
    tokens: now?.item.tokens,
    standing: useTimes.length > 0 ? 'used' : reason ? 'unknown' : 'unused',
    reason,
  }
}

function pluginRow(machine: Machine, agent: Agent, name: string, members: { tally: Tally; row: UseRow }[]): UseRow {
  const useTimes = members.flatMap(({ tally }) => tally.useTimes)
  const offer = members.flatMap(({ tally }) => [...tally.today.values()])[0]?.offer
  const items = offer?.items.filter(({ plugin }) => plugin === name)
  const wasOffered = (item: { name: string }): boolean => members.some(({ row }) => row.name === item.name)
  const doubts = [
    ...members.map(({ row }) => row.reason),
    offer?.bringsMore(name) && 'It also has parts whose use does not show in transcripts.',
    items?.some((item) => item.state === 'offered' && !wasOffered(item)) &&
      'No run shows that the model was offered every part of it.',
  ]
  const reason = (useTimes.length === 0 && doubts.find(Boolean)) || undefined
  return {
    key: JSON.stringify([agent.id, 'plugin', name]),
    agent: agent.id,
    kind: 'plugin',
    name,
    ...timesOf(useTimes),
    offered: coverageOf(machine, [...new Set(members.flatMap(({ tally }) => tally.runs))]),
    cwd: offer?.place.cwd,
    tokens: items?.reduce((sum, { tokens = 0 }) => sum + tokens, 0),
    standing: useTimes.length > 0 ? 'used' : reason ? 'unknown' : 'unused',
    reason,
  }
}

function proposal(machine: Machine, agent: Agent, unused: readonly Tally[]): UnusedSkills[] {
  const chosen = unused.filter(({ today: [now] }) => now?.[1].offer.canTurnOff(now[1].item))
  if (chosen.length === 0) return []
  const runs = [...new Set(chosen.flatMap((tally) => tally.runs))]
  const costs = [...new Set(chosen.flatMap(({ today }) => [...today.keys()]))].map((cwd) =>
    chosen.reduce((sum, { today }) => sum + (today.get(cwd)?.item.tokens ?? 0), 0),
  )
  const tokens = Math.max(...costs)
  const isUpperBound = costs.some((cost) => cost < tokens)
  return [
    { agent: agent.id, keys: chosen.map(({ key }) => key), tokens, isUpperBound, coverage: coverageOf(machine, runs) },
  ]
}
