import type { Contents } from '../../core'
import type { Page, Version } from '../../shared/history'
import { formerNameOf } from './former-names'
import type { GitStore } from './git/git-store'
import { contentsOf, versionOf, type FormerName, type StoredVersion, type VersionRecord } from './versions'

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

/** An entry's versions, newest first, with those from before each move. All have the entry's path. */
export async function* ownWalk(store: GitStore, entry: string): AsyncGenerator<Readable> {
  const fronts: { walk: AsyncGenerator<StoredVersion, void>; stored: StoredVersion }[] = []
  const shown = new Set<string>()
  async function advance(walk: AsyncGenerator<StoredVersion, void>): Promise<StoredVersion | undefined> {
    const { value: stored } = await walk.next()
    if (stored) fronts.push({ walk, stored })
    return stored ?? undefined
  }
  await advance(store.walk<VersionRecord>(entry))
  for (;;) {
    const front = fronts.sort((a, b) => (a.stored.data.time < b.stored.data.time ? -1 : 1)).pop()
    if (!front) return
    const { walk, stored } = front
    // A file that was moved back meets its own versions again.
    if (shown.has(stored.id)) continue
    shown.add(stored.id)
    const former = await formerNameOf(store, stored)
    const origin = former && (await advance(versionsAt(store, former)))
    const version = { ...versionOf(stored), path: entry, previous: origin?.id ?? stored.parent }
    if (stored.data.path !== entry) version.formerPath = stored.data.path
    const blob = stored.data.state === 'file' ? stored.data.blob : undefined
    yield { version, blob, contents: () => contentsOf(store, stored) }
    await advance(walk)
  }
}

async function* versionsAt(store: GitStore, { path, until }: FormerName): AsyncGenerator<StoredVersion, void> {
  for await (const stored of store.walk<VersionRecord>(path)) if (stored.data.time < until) yield stored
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
