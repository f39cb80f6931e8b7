// Recording what happened to a file while Foreword was not the one writing.
import type { Stats } from 'node:fs'
import path from 'node:path'
import { branchOf, code, findRepository, type Contents, type Files } from '../../core'
import type { Version } from '../../shared/history'
import { modeOf, statOf } from '../platform/entries'
import type { GitStore } from './git-store'
import type { Seen } from './seen'
import { holds, lastVersion, refOf, writeVersion } from './versions'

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

/** Adds a version if the entry's last one does not hold `contents`. */
export async function notice(
  { store, seen }: { store: GitStore; seen: Seen },
  branches: BranchLookup,
  entry: string,
  contents: Contents,
): Promise<Version | undefined> {
  const last = await lastVersion(store, entry)
  if (holds(last, contents)) return undefined
  const stat = statOf(branches.files, entry)
  let label: Pick<Version, 'kind' | 'summary'> = { kind: 'first-seen', summary: 'First seen' }
  if (last) {
    await seen.refresh()
    const branch = switchedTo(branches.checkoutOf(entry), seen.entries.get(entry)?.branch, stat)
    const verb = contents.kind === 'absent' ? 'Deleted' : last.data.state === 'absent' ? 'Made' : 'Changed'
    label = branch
      ? { kind: 'branch-switch', summary: `Switched to ${code(branch)}` }
      : { kind: 'outside', summary: `${verb} outside Foreword` }
  }
  const version = await writeVersion(store, last, contents, { path: entry, ...label, mode: modeOf(stat) })
  await store.setHead(refOf(entry), version.version)
  return version
}

function switchedTo(now: Checkout | undefined, before: string | undefined, stat?: Stats): string | undefined {
  if (!now || before === undefined || now.branch === before) return undefined
  const lag = stat && !stat.isDirectory() ? stat.mtimeMs - now.since : 0
  return lag >= -CHECKOUT_MILLISECONDS.before && lag <= CHECKOUT_MILLISECONDS.after ? now.branch : undefined
}
