// A change goes into history before its files are written. A note says so meanwhile, and after a failure or a crash
// `settle` takes back out what never reached the disk.
import { randomUUID } from 'node:crypto'
import fs from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import { contentsNow, freshFiles } from '../platform/entries'
import { hasLocks, requireLocks } from '../platform/lock'
import { retryWhileHeld } from '../platform/while-held'
import { codeOf, writeWhole } from '../platform/write-whole'
import { breathe } from './breathe'
import { Batch } from './git/batch'
import { unlessDamage } from './git/damage'
import type { GitStore } from './git/git-store'
import { JOURNAL_REF, refOf } from './git/refs'
import { addEntry, type JournalRecord, type JournalVersion } from './journal'
import { holds, type VersionRecord } from './versions'

const schema = z.object({
  format: z.literal(1),
  /** The journal entry, which lists the versions. */
  entry: z.string(),
  /** The name of the temporary file, in any of `folders`. */
  temporary: z.string().regex(/^\.foreword-[\w-]+\.tmp$/),
  folders: z.array(z.string()),
})

export function noteOf(store: GitStore): string {
  return path.join(path.dirname(store.folder.path), 'pending.json')
}

/** Puts a stored change into the timelines and the journal. Returns the name to give temporary files. */
export async function begin(store: GitStore, entry: string, versions: readonly JournalVersion[]): Promise<string> {
  const temporary = `.foreword-${randomUUID()}.tmp`
  const folders = [...new Set(versions.map((version) => path.dirname(version.path)))]
  const note = JSON.stringify({ format: 1, entry, temporary, folders })
  await writeWhole(noteOf(store), note, { temporary: store.folder.at('tmp', 'pending'), mode: 0o600 })
  await store.setHeads(new Map(versions.map(({ path, version }) => [refOf(path), version])))
  await store.setHeads(new Map([[JOURNAL_REF, entry]]))
  return temporary
}

/** A process that has taken over has settled this change already, and may have a note of its own. */
export async function finish(store: GitStore): Promise<void> {
  await retryWhileHeld(() => (hasLocks() ? fs.rm(noteOf(store), { force: true }) : undefined))
}

export async function settle(store: GitStore): Promise<void> {
  const note = await fs.readFile(noteOf(store), 'utf8').then(parseNote, (error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw error
    return null
  })
  if (note === null) return
  // The note may be that of a process which has taken over.
  requireLocks()
  if (note) {
    for (const folder of note.folders) await fs.unlink(path.join(folder, note.temporary)).catch(() => undefined)
    // The entry cannot be read if it is damaged, or if its history has been set aside since.
    await takeBack(store, note.entry).catch(unlessDamage)
  }
  await finish(store)
}

function parseNote(text: string): z.infer<typeof schema> | undefined {
  try {
    return schema.parse(JSON.parse(text))
  } catch {
    return undefined
  }
}

async function takeBack(store: GitStore, entry: string): Promise<void> {
  const { data, parent } = await store.readCommit<JournalRecord>(entry)
  const isBegun = store.head(JOURNAL_REF) === entry
  const files = freshFiles()
  const kept: JournalVersion[] = []
  const heads = new Map<string, string | undefined>()
  for (const version of data.versions) {
    await breathe()
    if (store.head(refOf(version.path)) !== version.version) continue
    const before = version.previous ? await store.readCommit<VersionRecord>(version.previous) : undefined
    const now = contentsNow(files, version.path)
    // A file that is neither old nor new was written in place or edited since, and history keeps both.
    if (now && holds(before, now)) heads.set(refOf(version.path), version.previous)
    else kept.push(version)
  }
  await store.setHeads(heads)
  if (!isBegun || kept.length === data.versions.length) return
  const part = { ...data, summary: `${data.summary} (interrupted)`, versions: kept, undoes: undefined }
  const batch = new Batch()
  batch.heads.set(JOURNAL_REF, kept.length > 0 ? addEntry(batch, part, parent) : parent)
  await store.write(batch)
}
