// Where a file was before Foreword renamed or moved it. The journal has no word for a move, so it is read off the contents.
import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import type { Version } from '../../shared/history'
import { Damage, JOURNAL_REF, type GitStore } from './git-store'
import type { JournalRecord } from './journal'
import type { VersionRecord } from './versions'

/** By entry, the time of the move: later versions at that path are another file's. */
export type FormerNames = Map<string, string>

/** `stores` are newest first, so that a chain of moves is followed back in one pass. */
export async function formerNames(stores: readonly GitStore[], entries: readonly string[]): Promise<FormerNames> {
  const former: FormerNames = new Map()
  let walked = 0
  for (const store of stores) {
    try {
      for await (const { data } of store.walk<JournalRecord>(JOURNAL_REF)) {
        if (++walked % 200 === 0) await setImmediate()
        if (data.kind !== 'saved' || data.versions.length < 2) continue
        const arrivals = data.versions.filter(
          (each) => each.state === 'file' && (entries.includes(each.path) || former.has(each.path)),
        )
        for (const arrival of arrivals) {
          const origin = await originOf(store, arrival, data.versions)
          if (origin && !entries.includes(origin.path) && !former.has(origin.path)) former.set(origin.path, origin.time)
        }
      }
    } catch (error) {
      if (!(error instanceof Damage)) throw error
    }
  }
  return former
}

/** The version by which another path of the same change gave up what `arrival` holds. */
async function originOf(store: GitStore, arrival: Version, versions: readonly Version[]): Promise<Version | undefined> {
  const fileIn = async (id: string | undefined): Promise<string | undefined> => {
    const stored = id && (await store.has(id)) ? await store.readCommit<VersionRecord>(id) : undefined
    return stored?.data.state === 'file' ? stored.data.blob : undefined
  }
  const blob = await fileIn(arrival.version)
  if (!blob) return undefined
  const [same, edited]: [Version[], Version[]] = [[], []]
  for (const other of versions) {
    const had = other === arrival ? undefined : await fileIn(other.previous)
    if (had === blob) same.push(other)
    // Renaming a skill also changes the name in it.
    else if (had && other.state === 'absent' && isSiblingSkill(other.path, arrival.path)) edited.push(other)
  }
  // Files that move together may be equal, and each keeps the end of its path.
  const likeness = (other: Version): number => sharedEnd(other.path, arrival.path)
  return (same.length > 0 ? same : edited).sort((a, b) => likeness(b) - likeness(a))[0]
}

function isSiblingSkill(one: string, other: string): boolean {
  const isSkill = (at: string): boolean => path.basename(at).toLowerCase() === 'skill.md'
  return isSkill(one) && isSkill(other) && path.join(one, '../..') === path.join(other, '../..')
}

function sharedEnd(one: string, other: string): number {
  let length = 0
  while (length < one.length && one.at(-1 - length) === other.at(-1 - length)) length++
  return length
}
