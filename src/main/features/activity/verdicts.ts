// Verdicts on runs, with history's help for those that today's files do not confirm.
import { existsSync } from 'node:fs'
import type { AgentRun, Judged, JudgedRun, Past, PastVersion, PastWanted } from '../../../core'
import type { History } from '../../history/history'
import { ownWalk } from '../../history/timeline'

const MAX_VERSIONS = 200

export async function verdictsOn(
  runs: readonly AgentRun[],
  judge: (request: { runs: readonly AgentRun[]; past?: Past }) => Promise<Judged>,
  history: History,
): Promise<JudgedRun[]> {
  const first = await judge({ runs })
  // A verdict holds without history, so damage there is no reason to give none.
  const past = first.pastWanted && (await pastOf(history, first.pastWanted).catch(() => undefined))
  if (!past?.size) return first.runs
  const open = runs.filter((_, index) => first.runs[index]?.match !== 'confirmed')
  const better = new Map((await judge({ runs: open, past })).runs.map((run) => [run.id, run]))
  return first.runs.map((run) => better.get(run.id) ?? run)
}

async function pastOf(
  { historyStore: { seen, store } }: History,
  { files, folders, since }: PastWanted,
): Promise<Past> {
  await seen.refresh()
  const gone = folders.flatMap((folder) => seen.under(folder)).filter((entry) => !existsSync(entry))
  const past: Past = new Map()
  for (const entry of new Set([...files.filter((each) => seen.entries.has(each)), ...gone])) {
    const versions: PastVersion[] = []
    for await (const each of ownWalk(store, entry)) {
      const time = Date.parse(each.version.time)
      // Before a move, nothing was at this path.
      if (each.version.formerPath) break
      versions.unshift({ id: each.version.version, time, contents: await each.contents() })
      if (time <= since || versions.length === MAX_VERSIONS) break
    }
    if (versions.length > 0) past.set(entry, versions)
  }
  return past
}
