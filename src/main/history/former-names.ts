// Where a file was before Foreword renamed or moved it.
import type { Commit } from './git/commit'
import { unlessDamage } from './git/damage'
import type { GitStore } from './git/git-store'
import type { JournalRecord } from './journal'
import { movesIn } from './moves'
import type { FormerName, StoredVersion, VersionRecord } from './versions'

/** By entry, the time of the move: later versions at that path are another file's. */
export type FormerNames = Map<string, string>

/** By version, what the journal was found to say. */
const lookedUp = new WeakMap<GitStore, Map<string, FormerName | undefined>>()

/** If the file came to its path by a move with this version. */
export async function formerNameOf(store: GitStore, stored: StoredVersion): Promise<FormerName | undefined> {
  const { movedFrom, kind, state, removed, summary } = stored.data
  if (movedFrom !== undefined) return movedFrom ?? undefined
  // The first release did not note moves. The journal is only searched for a file that it made, and not by a save.
  if (kind !== 'saved' || state !== 'file' || removed > 0 || /^Save\b/.test(summary)) return undefined
  if (await fileIn(store, stored.parent)) return undefined
  const known = lookedUp.get(store) ?? new Map<string, FormerName | undefined>()
  lookedUp.set(store, known)
  if (!known.has(stored.id)) known.set(stored.id, await lookUp(store, stored))
  return known.get(stored.id)
}

/** `stores` are newest first, so that a chain of moves is followed back in one pass. */
export async function formerNames(stores: readonly GitStore[], entries: readonly string[]): Promise<FormerNames> {
  const former: FormerNames = new Map()
  /** Whether what was at a path at that time is this file. */
  const isOwn = (at: string, time: string): boolean => entries.includes(at) || time <= (former.get(at) ?? '')
  function add({ path, until }: FormerName): void {
    if (!isOwn(path, until)) former.set(path, until)
  }
  for (const store of stores) {
    // The timelines, in case the journal is damaged. A name that is added is walked in its turn.
    const names = new Set([...entries, ...former.keys()])
    for (const name of names) {
      for await (const { data } of store.walk<VersionRecord>(name)) {
        if (!data.movedFrom || !isOwn(name, data.time)) continue
        add(data.movedFrom)
        names.add(data.movedFrom.path)
      }
    }
    for await (const entry of store.walk<JournalRecord>()) {
      const { kind, versions } = entry.data
      const own = kind === 'saved' && versions.length > 1 ? versions.filter(({ path, time }) => isOwn(path, time)) : []
      if (own.length === 0) continue
      const moves = await movesOf(store, entry)
      for (const name of own.map(({ version }) => moves.get(version))) if (name) add(name)
    }
  }
  return former
}

async function lookUp(store: GitStore, { id }: StoredVersion): Promise<FormerName | undefined> {
  for await (const entry of store.walk<JournalRecord>()) {
    if (entry.data.versions.some(({ version }) => version === id)) return (await movesOf(store, entry)).get(id)
  }
  return undefined
}

/** By the version that arrived. */
async function movesOf(store: GitStore, { data }: Commit<JournalRecord>): Promise<Map<string, FormerName>> {
  const steps = []
  for (const { path, time, version, previous } of data.versions)
    steps.push({ path, time, version, before: await fileIn(store, previous), after: await fileIn(store, version) })
  const moves = [...(await movesIn(steps))]
  return new Map(moves.map(([arrival, origin]) => [arrival.version, { path: origin.path, until: origin.time }]))
}

/** The blob of a version that is a regular file, and has not been forgotten. */
async function fileIn(store: GitStore, id: string | undefined): Promise<string | undefined> {
  const stored = id ? await store.readCommit<VersionRecord>(id).catch(unlessDamage) : undefined
  return stored?.data.state === 'file' ? stored.data.blob : undefined
}
