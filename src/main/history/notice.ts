// Recording what happened to a file while Foreword was not the one writing.
import type { Stats } from 'node:fs'
import path from 'node:path'
import { branchOf, code, findRepository, type Contents, type Files } from '../../core'
import type { Version } from '../../shared/history'
import { modeOf, statOf } from '../platform/entries'
import type { Batch } from './git/batch'
import type { GitStore } from './git/git-store'
import { refOf } from './git/refs'
import { bytesOf } from './line-counts'
import type { Seen } from './seen'
import { addVersion, contentsOrAbsent, holds, lastVersion, versionOf } from './versions'

// A checkout writes its files and then HEAD. A file written outside this span was written by something else.
const CHECKOUT_MILLISECONDS = { before: 30_000, after: 1000 }

interface Checkout {
  branch: string
  since: number
}

/** One look at the disk, in which each folder's repository is found once. */
export class BranchLookup {
  private readonly checkouts = new Map<string, Checkout | undefined>()

  constructor(readonly files: Files) {}

  checkoutOf(entry: string): Checkout | undefined {
    const folder = path.dirname(entry)
    if (!this.checkouts.has(folder)) {
      const repository = findRepository(this.files, folder)
      const head = repository && statOf(this.files, path.join(repository.gitFolder, 'HEAD'))
      this.checkouts.set(folder, head && { branch: branchOf(this.files, repository), since: head.mtimeMs })
    }
    return this.checkouts.get(folder)
  }
}

/** Adds a version to the batch if the entry's last one does not hold `contents`. `seen` must be fresh. */
export async function notice(
  { store, seen }: { store: GitStore; seen: Seen },
  batch: Batch,
  branches: BranchLookup,
  entry: string,
  contents: Contents,
  stat: Stats | undefined,
): Promise<Version | undefined> {
  const last = await lastVersion(store, entry)
  if (last && holds(last, contents)) {
    // What is damaged is written again while the file still has it.
    if (last.data.blob && !store.objects.read(last.data.blob)) batch.addBlob(bytesOf(contents))
    if (store.head(refOf(entry)) !== last.id) batch.heads.set(refOf(entry), last.id)
    return undefined
  }
  if (!last && contents.kind === 'absent') return undefined
  let label: Pick<Version, 'kind' | 'summary'> = { kind: 'first-seen', summary: 'First seen' }
  if (last) {
    const branch = switchedTo(branches.checkoutOf(entry), seen.entries.get(entry)?.branch, stat)
    const verb = contents.kind === 'absent' ? 'Deleted' : last.data.state === 'absent' ? 'Made' : 'Changed'
    label = branch
      ? { kind: 'branch-switch', summary: `Switched to ${code(branch)}` }
      : { kind: 'outside', summary: `${verb} outside Foreword` }
  }
  const change = { before: await contentsOrAbsent(store, last), after: contents }
  const stored = addVersion(batch, last, change, { path: entry, ...label, mode: modeOf(stat) })
  batch.heads.set(refOf(entry), stored.id)
  return versionOf(stored)
}

function switchedTo(now: Checkout | undefined, before: string | undefined, stat?: Stats): string | undefined {
  if (!now || before === undefined || now.branch === before) return undefined
  const lag = stat && !stat.isDirectory() ? stat.mtimeMs - now.since : 0
  return lag >= -CHECKOUT_MILLISECONDS.before && lag <= CHECKOUT_MILLISECONDS.after ? now.branch : undefined
}
