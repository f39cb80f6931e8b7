// The transcripts that are on the disk now.
import { realpathSync, statSync } from 'node:fs'
import path from 'node:path'
import { agentById, Failure, transcriptFolders, type Machine, type Task } from '../../../core'
import { nodeDisk } from '../../platform/node-disk'

export interface FoundTranscript {
  path: string
  agent: string
  parent?: string
  size: number
  /** Tells whether the file has changed. */
  stamp: string
}

export interface Found {
  transcripts: FoundTranscript[]
  /** The agent of each folder that may not be listed. */
  unlisted: string[]
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

export function* findTranscripts(machine: Machine, { agents }: { agents?: readonly string[] }): Task<Found> {
  const found = new Map<string, FoundTranscript>()
  const unlisted: string[] = []
  function* walk(agent: string, top: string, names: readonly string[], depth: number): Task<void> {
    const entries = nodeDisk.scan(path.join(top, ...names))
    if (entries instanceof Failure) return void (['denied', 'failed'].includes(entries.code) && unlisted.push(agent))
    for (const { name, kind } of entries) {
      const identity =
        kind === 'folder' ? undefined : agentById(agent).transcripts?.identify([...names, name].join('/'))
      const at = path.join(top, ...names, name)
      const stat = identity && attempt(() => statSync(at))
      if (stat?.isFile()) {
        const parent = identity?.parent && path.join(top, identity.parent)
        // A file that is reached by two paths is read once.
        const real = kind === 'link' ? (attempt(() => realpathSync(at)) ?? at) : at
        found.set(real, { path: at, agent, parent, size: stat.size, stamp: `${stat.ino} ${stat.size} ${stat.ctimeMs}` })
      } else if (kind !== 'file' && names.length < depth) yield* walk(agent, top, [...names, name], depth)
    }
    yield
  }
  for (const { agent, folders } of transcriptFolders(machine)) {
    if (agents && !agents.includes(agent)) continue
    for (const { path: folder, depth } of folders)
      yield* walk(agent, attempt(() => realpathSync(folder)) ?? folder, [], depth)
  }
  return { transcripts: [...found.values()], unlisted }
}
