// Merges loose objects, loose refs and small packs, so that years of use stay a few files.
import { existsSync, statSync } from 'node:fs'
import { breathe } from '../breathe'
import { ifSound } from './damage'
import type { GitStore } from './git-store'
import { FULL_PACK, NewPack } from './new-pack'
import type { Pack } from './pack'

// Ids are spread evenly over 256 folders, so this many in one is about 1,000 in all. It is the last to be emptied.
const SAMPLE = { folder: 'ff', objects: 4 }
const MAX_SMALL_PACKS = 16
const LOOSE_PER_ROUND = 4000
const FILES_PER_TURN = 250

/** Runs one short turn of work under the lock. */
type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>

export function isRepackDue(store: GitStore): boolean {
  return (
    store.folder.namesIn('objects', SAMPLE.folder).length >= SAMPLE.objects ||
    packsToMerge(store.objects.packs()).length > 0
  )
}

/** One round, which makes one pack. It is built without the lock. Says whether anything was gained. */
export async function repack(store: GitStore, inTurn: InTurn): Promise<boolean> {
  const { objects } = store
  const merged = new NewPack()
  const packsBefore = objects.packs()
  async function take(id: string): Promise<boolean> {
    const object = objects.read(id)
    await (object ? merged.add(id, object) : breathe())
    return object !== undefined
  }
  // What cannot be read stays where it is.
  const [loose, packs]: [string[], string[]] = [[], []]
  for (const id of objects.looseIds()) {
    if (merged.isFull || loose.length >= LOOSE_PER_ROUND) break
    if (await take(id)) loose.push(id)
  }
  for (const pack of packsToMerge(packsBefore)) {
    if (merged.isFull) break
    let isWhole = true
    for (const id of pack.ids()) if (!(await take(id))) isWhole = false
    if (isWhole) packs.push(pack.stem)
  }
  if (loose.length + packs.length <= MAX_SMALL_PACKS / 4) return false

  const files = await merged.finish()
  const stem = await inTurn(async () => {
    // If a source is gone, a file may have been forgotten since, and must not come back.
    const sources = [...loose.map((id) => objects.looseFile(id)), ...packsBefore.map((pack) => `${pack.stem}.idx`)]
    if (!sources.every((file) => existsSync(file))) return undefined
    const added = await objects.addPack(files)
    await objects.removePacks((each) => each !== added && packs.includes(each))
    return added
  })
  if (!stem) return false
  for (const ids of inTurns(loose)) {
    await inTurn(async () => {
      if (existsSync(`${stem}.idx`)) await objects.removeLoose(ids)
    })
  }
  for (const refs of inTurns(store.refs.looseOfFiles())) {
    await inTurn(() =>
      store.refs.pack(new Map(refs.map((ref) => [ref, store.head(ref)] as const).filter(([, id]) => id))),
    )
  }
  return true
}

/** The small ones, smallest first, once there are too many. */
function packsToMerge(packs: readonly Pack[]): Pack[] {
  const isSmall = ({ count, stem }: Pack): boolean =>
    count > 0 &&
    count < FULL_PACK.objects / 4 &&
    (ifSound(() => statSync(`${stem}.pack`).size) ?? Infinity) < FULL_PACK.bytes / 4
  const small = packs.filter(isSmall)
  return small.length > MAX_SMALL_PACKS ? small.sort((a, b) => a.count - b.count) : []
}

function* inTurns<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += FILES_PER_TURN) yield items.slice(at, at + FILES_PER_TURN)
}
