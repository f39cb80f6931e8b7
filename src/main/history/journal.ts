// One commit with an empty tree for each change. It names versions and holds no contents, so forgetting leaves it be.
import { groupBy, count } from '../../core'
import type { Version, VersionKind } from '../../shared/history'
import type { Batch } from './git/batch'
import type { Commit } from './git/commit'
import type { GitStore } from './git/git-store'
import { JOURNAL_REF } from './git/refs'

const SAME_ROUND_MILLISECONDS = 10 * 60_000

export interface JournalVersion extends Version {
  via?: string
  /** Only if the change flipped it. */
  wasExecutable?: boolean
}

export interface JournalRecord {
  time: string
  kind: VersionKind
  summary: string
  versions: JournalVersion[]
  undoes?: string
  madeFolders?: string[]
}

export type StoredEntry = Commit<JournalRecord> & { isUndone: boolean }

export async function journalHead(store: GitStore): Promise<string | undefined> {
  return (await store.last())?.id
}

export function addEntry(batch: Batch, record: JournalRecord, parent: string | undefined): string {
  return batch.addCommit(record.summary, record, parent).id
}

const summaryOf = (what: string, { length }: readonly Version[]): string =>
  length > 1 ? `${what}: ${count(length, 'file')}` : what

/** Adds one entry for each kind of thing that was noticed. */
export async function journalNoticed(store: GitStore, batch: Batch, noticed: readonly Version[]): Promise<void> {
  for (const [summary, versions] of groupBy(noticed, (version) => version.summary)) {
    const { time, kind } = versions.at(-1) as Version
    const record = {
      time,
      kind,
      summary: summaryOf(summary, versions),
      versions,
    }
    batch.heads.set(JOURNAL_REF, addEntry(batch, record, batch.heads.get(JOURNAL_REF) ?? (await journalHead(store))))
  }
}

/** Newest first. An undo that was itself undone does not count. */
export async function* walkJournal(store: GitStore): AsyncGenerator<StoredEntry> {
  const undone = new Set<string>()
  for await (const commit of store.walk<JournalRecord>()) {
    const isUndone = undone.has(commit.id)
    if (commit.data.undoes && !isUndone) undone.add(commit.data.undoes)
    yield { ...commit, isUndone }
  }
}

/** Files are first recorded in batches, which mean nothing to the user. Those that follow each other closely become one. */
export async function* withFirstSeenJoined(entries: AsyncIterable<StoredEntry>): AsyncGenerator<StoredEntry> {
  let run: StoredEntry[] = []
  function* joined(): Generator<StoredEntry> {
    const [newest] = run
    const versions = run.reverse().flatMap(({ data }) => data.versions)
    if (newest) yield { ...newest, data: { ...newest.data, summary: summaryOf('First seen', versions), versions } }
    run = []
  }
  for await (const entry of entries) {
    const isFirstSeen = entry.data.kind === 'first-seen'
    const pause = Date.parse(run.at(-1)?.data.time ?? entry.data.time) - Date.parse(entry.data.time)
    if (!isFirstSeen || pause > SAME_ROUND_MILLISECONDS) yield* joined()
    if (isFirstSeen) run.push(entry)
    else yield entry
  }
  yield* joined()
}

/** The entry's versions, less those of forgotten files. */
export async function keptVersions(store: GitStore, { versions }: JournalRecord): Promise<Version[]> {
  const kept: Version[] = []
  for (const version of versions) {
    if (await store.has(version.version)) kept.push({ ...version, via: undefined, wasExecutable: undefined } as Version)
  }
  return kept
}
