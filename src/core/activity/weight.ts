// Where and when agents are really started, and so which findings matter most.
import { groupBy } from '../base/group-by'
import { isWithin } from '../disk/paths'
import { pathOf, type Machine } from '../disk/place'
import { remembered } from './notes'
import { isoTime, placeOfRun, realFolders, type AgentRun } from './runs'
import type { RunCount, StartFolder } from './types'

/** The most used first. `runs` have the newest first. */
export function startFolders(machine: Machine, runs: readonly AgentRun[]): StartFolder[] {
  const real = realFolders(machine)
  return [...groupBy(runs, ({ cwd }) => real(cwd))]
    .flatMap(([path, own]) => {
      const place = placeOfRun(machine, path)
      const agents = [...new Set(own.map(({ agent }) => agent))]
      return place
        ? { path, project: place.project, runs: own.length, agents, lastRun: isoTime(own[0]?.time ?? 0) }
        : []
    })
    .sort((a, b) => b.runs - a.runs)
}

/** The oldest day first. */
export function runsOverTime(machine: Machine, runs: readonly AgentRun[]): RunCount[] {
  const projects = new Map<string, string>()
  const counts = new Map<string, RunCount>()
  for (const { agent, cwd, time } of [...runs].reverse()) {
    const project = remembered(projects, cwd, () => placeOfRun(machine, cwd)?.project ?? cwd)
    const day = isoTime(time - new Date(time).getTimezoneOffset() * 60_000).slice(0, 10)
    remembered(counts, `${day} ${agent} ${project}`, () => ({ day, agent, project, runs: 0 })).runs++
  }
  return [...counts.values()]
}

export interface Reach {
  group: string
  agents: readonly string[]
  /** It holds from this folder down. Absent for what holds everywhere. */
  folder?: string
}

/** By group, the runs of an agent that it concerns in a folder where it holds. Each counts once. */
export function runsTouched(
  machine: Machine,
  runs: readonly AgentRun[],
  findings: readonly Reach[],
): Record<string, number> {
  const [real, path] = [realFolders(machine), pathOf(machine)]
  const starts = [...groupBy(runs, ({ agent, cwd }) => `${agent} ${cwd}`).values()]
  const touches = ({ agents, folder }: Reach, run: AgentRun | undefined): boolean =>
    run !== undefined &&
    agents.includes(run.agent) &&
    (folder === undefined || isWithin(path, real(folder), real(run.cwd)))
  return Object.fromEntries(
    [...groupBy(findings, ({ group }) => group)].flatMap(([group, members]) => {
      const touched = starts.filter(([run]) => members.some((finding) => touches(finding, run)))
      return touched.length > 0 ? [[group, touched.reduce((sum, own) => sum + own.length, 0)]] : []
    }),
  )
}
