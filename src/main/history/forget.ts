import { readdirSync, readFileSync } from 'node:fs'
import fs from 'node:fs/promises'
import { setImmediate } from 'node:timers/promises'
import { constants, inflateSync } from 'node:zlib'
import { Damage, type GitStore } from './git-store'
import { refOf, type VersionRecord } from './versions'
import { isMachineFault } from './write-whole'

/**
 * Deletes the entries' timelines, and every object that no other commit needs. It goes by the objects and not by the
 * refs, so it also finds what a dead writer left, and works on a damaged history.
 */
export async function erase(store: GitStore, entries: readonly string[]): Promise<void> {
  await fs.rm(store.at('tmp'), { recursive: true, force: true })
  await fs.mkdir(store.at('tmp'))
  await unpack(store)
  for (const entry of entries) await store.setHead(refOf(entry), undefined).catch(unlessDamage)

  const needed = new Set<string | undefined>()
  const objects = namesIn(store.at('objects'))
    .filter((name) => name.length === 2)
    .flatMap((first) => namesIn(store.at('objects', first)).map((rest) => [first, rest] as const))
  for (const [index, names] of objects.entries()) {
    // The lock is kept alive by a timer.
    if (index % 200 === 0) await setImmediate()
    if (!isCommit(store.at('objects', ...names))) continue
    const commit = await store.readCommit<Partial<VersionRecord>>(names.join('')).catch(unlessDamage)
    if (commit && !entries.includes(commit.data.path ?? ''))
      needed.add(commit.id).add(commit.tree).add(commit.data.blob)
  }
  for (const names of objects)
    if (!needed.has(names.join(''))) await fs.rm(store.at('objects', ...names), { recursive: true })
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

function isCommit(file: string): boolean {
  return orElse(false, () => {
    const start = inflateSync(readFileSync(file).subarray(0, 1024), { finishFlush: constants.Z_SYNC_FLUSH })
    return start.toString('latin1', 0, 7) === 'commit '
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
