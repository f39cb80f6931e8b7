import { readdirSync, readFileSync } from 'node:fs'
import fs from 'node:fs/promises'
import { setImmediate } from 'node:timers/promises'
import { constants, inflateSync } from 'node:zlib'
import { isMachineFault } from '../platform/write-whole'
import type { FormerNames } from './former-names'
import { Damage, recordIn, type GitStore } from './git-store'
import { commitVersion, refOf, type StoredVersion, type VersionRecord } from './versions'

/**
 * Deletes the entries' timelines, those of their former names up to the move, and every object that no other commit
 * needs. It goes by the objects and not by the refs, so it also finds what a dead writer left, and works on a damaged
 * history.
 */
export async function erase(store: GitStore, entries: readonly string[], former: FormerNames): Promise<void> {
  await fs.rm(store.at('tmp'), { recursive: true, force: true })
  await fs.mkdir(store.at('tmp'))
  await unpack(store)
  for (const entry of entries) await store.setHead(refOf(entry), undefined).catch(unlessDamage)
  const kept = new Set<string>()
  for (const [entry, until] of former) await keepLater(store, entry, until, kept).catch(unlessDamage)
  const forgotten = new Set([...entries, ...former.keys()])

  const needed = new Set<string | undefined>()
  const objects = namesIn(store.at('objects'))
    .filter((name) => name.length === 2)
    .flatMap((first) => namesIn(store.at('objects', first)).map((rest) => [first, rest] as const))
  for (const [index, names] of objects.entries()) {
    // The lock is kept alive by a timer.
    if (index % 200 === 0) await setImmediate()
    const commit = commitIn(store.at('objects', ...names))
    const id = names.join('')
    if (commit && (kept.has(id) || !forgotten.has(commit.path ?? ''))) needed.add(id).add(commit.tree).add(commit.blob)
  }
  for (const names of objects)
    if (!needed.has(names.join(''))) await fs.rm(store.at('objects', ...names), { recursive: true })
}

/** Starts a timeline again with the versions after `until`, and adds their new ids to `kept`. */
async function keepLater(store: GitStore, entry: string, until: string, kept: Set<string>): Promise<void> {
  const later: StoredVersion[] = []
  async function gather(): Promise<void> {
    for await (const stored of store.walk<VersionRecord>(refOf(entry))) {
      if (stored.data.time <= until) break
      later.push(stored)
    }
  }
  await gather().catch(unlessDamage)
  let head: string | undefined
  for (const { data } of later.reverse()) kept.add((head = await commitVersion(store, data, head)))
  await store.setHead(refOf(entry), head)
}

/** Foreword makes no packs, but `git gc` does, and nothing can be taken out of one. */
async function unpack(store: GitStore): Promise<void> {
  const cache = {}
  for (const name of namesIn(store.at('objects', 'pack')).filter((each) => each.endsWith('.idx'))) {
    // A pack's index has 8 bytes of header, 256 running totals, and then the ids.
    const index = await fs.readFile(store.at('objects', 'pack', name))
    const end = index.length < 1032 ? 0 : Math.min(index.length, 1032 + 20 * index.readUInt32BE(1028))
    for (let at = 1032; at < end; at += 20)
      await store.loosen(index.toString('hex', at, at + 20), cache).catch(unlessDamage)
  }
  for (const name of ['pack', 'info']) await fs.rm(store.at('objects', name), { recursive: true, force: true })
}

/** Read by hand, because isomorphic-git would inflate every blob, and hold the lock several times as long. */
function commitIn(file: string): (Partial<VersionRecord> & { tree: string }) | undefined {
  return orElse(undefined, () => {
    const deflated = readFileSync(file)
    const start = inflateSync(deflated.subarray(0, 1024), { finishFlush: constants.Z_SYNC_FLUSH })
    const tree = /^commit \d+.tree (\w{40})/.exec(start.toString('latin1', 0, 80))?.[1]
    return tree ? { ...recordIn<Partial<VersionRecord>>(inflateSync(deflated).toString()), tree } : undefined
  })
}

function namesIn(folder: string): string[] {
  return orElse([], () => readdirSync(folder))
}

function orElse<Value>(ifDamaged: Value, read: () => Value): Value {
  try {
    return read()
  } catch (error) {
    if (isMachineFault(error)) throw error
    return ifDamaged
  }
}

function unlessDamage(error: unknown): undefined {
  if (!(error instanceof Damage)) throw error
}
