// Recording what happened to a file while Foreword was not the one writing.
import type { Stats } from 'node:fs'
import path from 'node:path'
import { inflateSync, type Zlib } from 'node:zlib'
import {
  branchOf,
  code,
  findRepository,
  reftableHead,
  timeOfUpdate,
  withoutPrivateValues,
  type Contents,
  type Files,
  type Inflate,
  type Repository,
  type SettingsFormat,
} from '../../core'
import type { Version } from '../../shared/history'
import { modeOf, statOf } from '../platform/entries'
import type { Batch } from './git/batch'
import type { GitStore } from './git/git-store'
import { refOf } from './git/refs'
import { bytesOf } from './line-counts'
import { lastInAnySpelling } from './other-spellings'
import type { Seen } from './seen'
import { addVersion, contentsOrAbsent, holds, versionOf } from './versions'

// A checkout writes its files and then HEAD. A file written outside this span was written by something else.
const CHECKOUT_MILLISECONDS = { before: 30_000, after: 1000 }

interface Checkout {
  branch: string
  /** When it was checked out. */
  since(): number | undefined
}

/** One look at the disk, in which each folder's repository is found once. */
export class BranchLookup {
  private readonly checkouts = new Map<string, Checkout | undefined>()

  constructor(readonly files: Files) {}

  checkoutOf(entry: string): Checkout | undefined {
    const folder = path.dirname(entry)
    if (!this.checkouts.has(folder)) {
      const repository = findRepository(this.files, folder)
      this.checkouts.set(folder, repository && this.checkoutIn(repository))
    }
    return this.checkouts.get(folder)
  }

  private checkoutIn(repository: Repository): Checkout | undefined {
    const branch = branchOf(this.files, repository)
    return branch === undefined ? undefined : { branch, since: () => checkedOutAt(this.files, repository) }
  }
}

/** When HEAD was last written, in milliseconds. */
function checkedOutAt(files: Files, repository: Repository): number | undefined {
  const head = reftableHead(files, repository)
  if (!head) return statOf(files, path.join(repository.gitFolder, 'HEAD'))?.mtimeMs
  // Later commits write the table anew, so its own time may be too late. The log has only whole seconds.
  const second = timeOfUpdate(head.table.bytes, head.update, inflate) ?? Infinity
  return Math.min((second + 1) * 1000, statOf(files, head.table.realPath)?.mtimeMs ?? Infinity)
}

const inflate: Inflate = (bytes, maxOutputLength) => {
  try {
    const result = inflateSync(bytes, { info: true, maxOutputLength }) as unknown as { buffer: Buffer; engine: Zlib }
    return { bytes: result.buffer, used: result.engine.bytesWritten }
  } catch {
    return undefined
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
  settings?: SettingsFormat,
): Promise<Version | undefined> {
  const last = await lastInAnySpelling({ store, seen }, branches.files, entry)
  if (last && holds(last, contents)) {
    // What is damaged is written again while the file still has it.
    if (last.data.blob && !store.objects.read(last.data.blob))
      batch.addBlob(bytesOf(withoutPrivateValues(contents, last.data.settings)))
    if (store.head(refOf(entry)) !== last.id) batch.heads.set(refOf(entry), last.id)
    return undefined
  }
  if (!last && contents.kind === 'absent') return undefined
  let label: Pick<Version, 'kind' | 'summary'> = { kind: 'first-seen', summary: 'First seen' }
  if (last) {
    const known = seen.entries.get(entry) ?? seen.entries.get(last.data.path)
    const branch = switchedTo(branches.checkoutOf(entry), known?.branch, stat)
    const verb = contents.kind === 'absent' ? 'Deleted' : last.data.state === 'absent' ? 'Made' : 'Changed'
    label = branch
      ? { kind: 'branch-switch', summary: `Switched to ${code(branch)}` }
      : { kind: 'outside', summary: `${verb} outside Foreword` }
  }
  const change = { before: await contentsOrAbsent(store, last), after: contents }
  const stored = addVersion(batch, last, change, { path: entry, ...label, mode: modeOf(stat), settings })
  batch.heads.set(refOf(entry), stored.id)
  return versionOf(stored)
}

function switchedTo(now: Checkout | undefined, before: string | undefined, stat?: Stats): string | undefined {
  // Earlier versions stored `.invalid` for every branch of a reftable repository.
  if (!now || before === undefined || before === '.invalid' || now.branch === before) return undefined
  const lag = stat && !stat.isDirectory() ? stat.mtimeMs - (now.since() ?? Infinity) : 0
  return lag >= -CHECKOUT_MILLISECONDS.before && lag <= CHECKOUT_MILLISECONDS.after ? now.branch : undefined
}
