// One commit with an empty tree for each change. It names versions and holds no contents, so forgetting leaves it be.
import { count } from '../../core'
import type { Version, VersionKind } from '../../shared/history'
import { JOURNAL_REF, type Commit, type GitStore } from './git-store'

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
  const head = await store.head(JOURNAL_REF)
  return head && (await store.readCommit(head)).id
}

export function writeEntry(store: GitStore, record: JournalRecord, parent: string | undefined): Promise<string> {
  return store.writeCommit(record.summary, record, [], parent)
}

/** One entry for each kind of thing that was noticed. */
export async function journalNoticed(store: GitStore, noticed: readonly Version[]): Promise<void> {
  const groups = new Map<string, Version[]>()
  for (const version of noticed) groups.set(version.summary, [...(groups.get(version.summary) ?? []), version])
  for (const [summary, versions] of groups) {
    const { time, kind } = versions.at(-1) as Version
    const record = {
      time,
      kind,
      summary: versions.length > 1 ? `${summary}: ${count(versions.length, 'file')}` : summary,
      versions,
    }
    await store.setHead(JOURNAL_REF, await writeEntry(store, record, await journalHead(store)))
  }
}

/** Newest first. An undo that was itself undone does not count. */
export async function* walkJournal(store: GitStore): AsyncGenerator<StoredEntry> {
  const undone = new Set<string>()
  for await (const commit of store.walk<JournalRecord>(JOURNAL_REF)) {
    const isUndone = undone.has(commit.id)
    if (commit.data.undoes && !isUndone) undone.add(commit.data.undoes)
    yield { ...commit, isUndone }
  }
}

/** The entry's versions, less those of forgotten files. */
export async function keptVersions(store: GitStore, { versions }: JournalRecord): Promise<Version[]> {
  const kept: Version[] = []
  for (const version of versions) {
    if (await store.has(version.version)) kept.push({ ...version, via: undefined, wasExecutable: undefined } as Version)
  }
  return kept
}
