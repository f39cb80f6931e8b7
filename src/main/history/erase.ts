import type { FormerNames } from './former-names'
import { Batch } from './git/batch'
import { checked } from './git/damage'
import type { GitStore } from './git/git-store'
import type { GitObject } from './git/object'
import type { Objects } from './git/objects'
import { refOf } from './git/refs'
import { commitVersion, type VersionRecord } from './versions'

export interface Forgotten {
  entries: readonly string[]
  former: FormerNames
}

/**
 * Deletes the entries' timelines, those of their former names up to the move, and every object that no other commit
 * needs. It goes by the objects and not by the refs, so it also finds what a dead writer left, and works on a damaged
 * history. After a kill it can be run again.
 */
export async function erase(store: GitStore, { entries, former }: Forgotten): Promise<void> {
  await checked('its layout is not that of a history', () => store.folder.clearTemporaries())
  const batch = new Batch()
  for (const entry of entries) batch.heads.set(refOf(entry), undefined)
  for (const [entry, until] of former) await keepLater(store, batch, entry, until)
  await store.write(batch)

  const forgotten = new Set([...entries, ...former.keys()])
  const needed = new Set<string | undefined>()
  for await (const { id, tree, data } of store.commits())
    if (batch.objects.has(id) || !forgotten.has(data.path ?? '')) needed.add(id).add(tree).add(data.blob)
  await checked('an object cannot be removed', () => keepOnly(store.objects, needed))
}

/** Starts a timeline again with the versions after `until`. */
async function keepLater(store: GitStore, batch: Batch, entry: string, until: string): Promise<void> {
  const later: VersionRecord[] = []
  for await (const { data } of store.walk<VersionRecord>(entry)) {
    if (data.time <= until) break
    later.push(data)
  }
  let head: string | undefined
  for (const data of later.reverse()) head = commitVersion(batch, data, head).id
  batch.heads.set(refOf(entry), head)
}

/** Nothing can be taken out of a pack, so one that holds anything else is written anew. */
async function keepOnly(objects: Objects, needed: ReadonlySet<string | undefined>): Promise<void> {
  const packs = objects.packs()
  const clean = packs.filter((pack) => pack.count > 0 && pack.ids().every((id) => needed.has(id)))
  function* rescued(): Generator<[string, GitObject]> {
    for (const pack of packs.filter((each) => !clean.includes(each))) {
      for (const id of pack.ids()) {
        const object = needed.has(id) ? objects.read(id) : undefined
        if (object) yield [id, object]
      }
    }
  }
  const kept = new Set([...clean.map(({ stem }) => stem), ...(await objects.writePacks(rescued()))])
  await objects.removePacks((stem) => !kept.has(stem))
  await objects.removeLoose([...objects.looseIds()].filter((id) => !needed.has(id)))
}
