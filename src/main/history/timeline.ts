import type { Contents } from '../../core'
import type { Page, Version } from '../../shared/history'
import type { GitStore } from './git-store'
import { contentsOf, refOf, versionOf, type VersionRecord } from './versions'

const PAGE_SIZE = 50

export interface Readable {
  version: Version
  /** Of Foreword's own versions of a regular file: equal for equal contents. */
  blob?: string
  contents(): Promise<Contents>
}

export interface PageRequest {
  cursor?: string
  limit?: number
}

export async function* ownWalk(store: GitStore, entry: string): AsyncGenerator<Readable> {
  for await (const stored of store.walk<VersionRecord>(refOf(entry))) {
    const blob = stored.data.state === 'file' ? stored.data.blob : undefined
    yield { version: versionOf(stored), blob, contents: () => contentsOf(store, stored) }
  }
}

/** Newest first. Of two with one time, the one from the later walk comes first. */
export async function* merged(walks: readonly AsyncGenerator<Readable>[]): AsyncGenerator<Readable> {
  const nextOf = async (walk: AsyncGenerator<Readable>): Promise<Readable | undefined> =>
    (await walk.next()).value as Readable | undefined
  const fronts = await Promise.all(walks.map(async (walk) => ({ walk, item: await nextOf(walk) })))
  const timeOf = ({ item }: (typeof fronts)[number]): string => item?.version.time ?? ''
  for (;;) {
    const newest = fronts.reduce((best, front) => (timeOf(front) >= timeOf(best) ? front : best))
    if (!newest.item) return
    yield newest.item
    newest.item = await nextOf(newest.walk)
  }
}

/** Another name's versions, less those in which it was a link or gone, which say nothing of this file. */
export async function* filesIn(walk: AsyncIterable<Readable>): AsyncGenerator<Readable> {
  for await (const each of walk) if (each.blob) yield each
}

/** What is written by one name of a hard-linked file is noticed again under each other. This shows it once. */
export async function* withoutEchoes(walk: AsyncIterable<Readable>): AsyncGenerator<Readable> {
  let newer: Readable | undefined
  for await (const older of walk) {
    const isEcho = newer?.blob !== undefined && newer.blob === older.blob && newer.version.kind !== 'saved'
    if (newer && !isEcho) yield newer
    newer = older
  }
  if (newer) yield newer
}

/** Makes each version of the file follow the one before it in this walk, whichever name that was recorded under. */
export async function* chained(walk: AsyncIterable<Readable>): AsyncGenerator<Readable> {
  let newer: Readable | undefined
  for await (const older of walk) {
    if (newer) yield { ...newer, version: { ...newer.version, previous: older.version.version } }
    newer = older
  }
  if (newer) yield newer
}

/** A cursor is the id of a page's first item. `show` leaves an item out by giving undefined. */
export async function pageOf<Found, Item>(
  walk: AsyncIterable<Found>,
  { cursor, limit = PAGE_SIZE }: PageRequest,
  idOf: (found: Found) => string,
  show: (found: Found) => Item | Promise<Item | undefined>,
): Promise<Page<Item>> {
  const items: Item[] = []
  let isReached = cursor === undefined
  for await (const found of walk) {
    isReached ||= idOf(found) === cursor
    const item = isReached ? await show(found) : undefined
    if (item === undefined) continue
    if (items.length >= limit) return { items, next: idOf(found) }
    items.push(item)
  }
  return { items }
}
