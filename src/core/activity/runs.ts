// From the notes of transcripts to runs, and the plain questions about them.
import { createHash } from 'node:crypto'
import { Files } from '../disk/files'
import { isWithin } from '../disk/paths'
import { pathOf, Place, type Machine } from '../disk/place'
import { remembered, type NotedUse, type RunNotes } from './notes'
import type { Coverage, RunSummary } from './types'

const DAY_MILLISECONDS = 86_400_000

export interface NotedTranscript {
  path: string
  agent: string
  /** For a sub-agent's, the transcript of the run that started it. */
  parent?: string
  notes: RunNotes
}

export interface AgentRun extends Omit<RunNotes, 'state'> {
  id: string
  agent: string
  cwd: string
  time: number
}

export interface RunFilter {
  /** Takes in the folders below it. */
  cwd?: string
  agents?: readonly string[]
  days?: number
}

/** The newest first. A run that lies in two files counts once, and so does a use that a fork has copied. */
export function runsOf(transcripts: readonly NotedTranscript[]): AgentRun[] {
  const byId = new Map<string, AgentRun>()
  const byPath = new Map<string, AgentRun>()
  const counted = new Set<string>()
  function isNew({ id, time, kind, name, path }: NotedUse): boolean {
    const key = JSON.stringify([id, time, kind, name, path])
    return id === undefined || (!counted.has(key) && Boolean(counted.add(key)))
  }

  const oldestFirst = [...transcripts].sort((a, b) => (a.notes.time ?? 0) - (b.notes.time ?? 0))
  for (const { path, agent, parent, notes } of oldestFirst) {
    const { cwd, time } = notes
    if ((parent ?? notes.parentId) !== undefined || cwd === undefined || time === undefined) continue
    const id = createHash('sha1')
      .update(`${agent} ${notes.id ?? path} ${time} ${cwd}`)
      .digest('hex')
    byPath.set(
      path,
      remembered(byId, id, () => ({ ...notes, id, agent, cwd, time, uses: [] })),
    )
  }
  const byOwnId = new Map(oldestFirst.map(({ agent, notes, path }) => [`${agent} ${notes.id}`, byPath.get(path)]))
  for (const { path, agent, parent, notes } of oldestFirst) {
    const run = notes.parentId ? byOwnId.get(`${agent} ${notes.parentId}`) : byPath.get(parent ?? path)
    if (run) run.uses = run.uses.concat(notes.uses.filter(isNew))
  }
  return [...byId.values()].reverse()
}

export type StrayUse = NotedUse & { agent: string }

/** The uses that belong to no run, since their transcript's start is damaged or its parent's is gone. */
export function strayUsesOf(transcripts: readonly NotedTranscript[]): StrayUse[] {
  const isRun = ({ parent, notes }: NotedTranscript): boolean =>
    (parent ?? notes.parentId) === undefined && notes.cwd !== undefined && notes.time !== undefined
  const runs = new Set(transcripts.filter(isRun).flatMap(({ path, agent, notes }) => [path, `${agent} ${notes.id}`]))
  return transcripts.flatMap(({ path, agent, parent, notes }) =>
    runs.has(notes.parentId ? `${agent} ${notes.parentId}` : (parent ?? path))
      ? []
      : notes.uses.map((use) => ({ ...use, agent })),
  )
}

const nowOn = (machine: Machine): number => machine.now ?? Date.now()

export function periodStart(machine: Machine, days: number | undefined): number {
  return days === undefined ? 0 : nowOn(machine) - days * DAY_MILLISECONDS
}

/** Gives a folder with its links resolved, so that two spellings compare equal. It need not be there any more. */
export function realFolders(machine: Machine): (folder: string) => string {
  const files = new Files(machine.disk, pathOf(machine))
  const known = new Map<string, string>()
  return (folder) =>
    remembered(known, folder, () => (files.path.isAbsolute(folder) ? files.realPathSoFar(folder) : folder))
}

export function runsIn(machine: Machine, runs: readonly AgentRun[], { cwd, agents, days }: RunFilter): AgentRun[] {
  const [real, from] = [realFolders(machine), periodStart(machine, days)]
  return runs.filter(
    (run) =>
      run.time >= from &&
      (agents?.includes(run.agent) ?? true) &&
      (cwd === undefined || isWithin(pathOf(machine), real(cwd), real(run.cwd))),
  )
}

/** Each agent's last run in this very folder. */
export function lastRunsIn(
  machine: Machine,
  runs: readonly AgentRun[],
  { cwd, agents }: { cwd: string; agents: readonly string[] },
): AgentRun[] {
  const real = realFolders(machine)
  return agents.flatMap((agent) => runs.find((run) => run.agent === agent && real(run.cwd) === real(cwd)) ?? [])
}

/** Undefined if the folder is gone, or is one of another system. */
export function placeOfRun(machine: Machine, cwd: string): Place | undefined {
  const files = new Files(machine.disk, pathOf(machine))
  return files.path.isAbsolute(cwd) && files.isFolder(cwd) ? new Place(machine, cwd, files) : undefined
}

export const isoTime = (time: number): string => new Date(time).toISOString()

export function summaryOf({ id, agent, version, cwd, time }: AgentRun): RunSummary {
  return { id, agent, version, cwd, time: isoTime(time) }
}

export function coverageOf(machine: Machine, runs: readonly { time: number }[]): Coverage {
  if (runs.length === 0) return { runs: 0, days: 0 }
  const from = runs.reduce((first, { time }) => Math.min(first, time), Infinity)
  const days = Math.max(1, Math.ceil((nowOn(machine) - from) / DAY_MILLISECONDS))
  return { runs: runs.length, days, from: isoTime(from) }
}
