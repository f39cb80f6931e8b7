import type { Stats } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { Failure, type Contents, type Files } from '../../core'
import type { Version } from '../../shared/history'
import { contentsNow, freshFiles, statOf } from '../platform/entries'
import { breathe } from './breathe'
import { Batch } from './git/batch'
import type { HistoryStore } from './history-store'
import { journalNoticed } from './journal'
import { BranchLookup, notice } from './notice'
import { knownSpellings } from './other-spellings'
import type { SeenState } from './seen'

// One turn under the lock makes one batch.
const TURN = { milliseconds: 250, files: 1000, bytes: 2 ** 22 }
// After so long, the lock is let go for longer than another process waits between two tries.
const HOLD_MILLISECONDS = 500
const PAUSE_MILLISECONDS = 60
// Some disks keep times to two seconds, so a file this new could change again and keep its stamp.
const SETTLED_MILLISECONDS = 2000

/** Brings the timelines of many entries up to date, without keeping a save waiting. */
export class Observer {
  private queue: Promise<unknown> = Promise.resolve()
  private heldFor = 0

  constructor(private readonly historyStore: HistoryStore) {}

  async observe(entries: Iterable<string>, branches: BranchLookup): Promise<Version[]> {
    const suspects: string[] = []
    for (const entry of entries) {
      const [known, stamp] = [this.historyStore.seen.entries.get(entry), stampOf(statOf(branches.files, entry))]
      const isAsKnown = known
        ? known.stamp === stamp && known.branch === branches.checkoutOf(entry)?.branch
        : stamp === 'absent' && knownSpellings(branches.files, this.historyStore.seen, entry).length === 0
      if (!isAsKnown) suspects.push(entry)
      await breathe()
    }
    if (suspects.length === 0) return []
    // One at a time, so that a save in this process has at most one turn ahead of it.
    const result = this.queue.then(() => this.record(suspects))
    this.queue = result.catch(() => undefined)
    return result
  }

  private async record(suspects: readonly string[]): Promise<Version[]> {
    const versions: Version[] = []
    for (let done = 0; done < suspects.length;) {
      if (this.heldFor >= HOLD_MILLISECONDS) {
        await setTimeout(PAUSE_MILLISECONDS)
        this.heldFor = 0
      }
      const turn = await this.historyStore.locked(() => this.turn(suspects.slice(done, done + TURN.files)))
      done += turn.done
      versions.push(...turn.versions)
    }
    return versions
  }

  private async turn(suspects: readonly string[]): Promise<{ done: number; versions: Version[] }> {
    const { store, seen } = this.historyStore
    await seen.load()
    const start = performance.now()
    const branches = new BranchLookup(freshFiles())
    const versions: Version[] = []
    const states = new Map<string, SeenState>()
    const batch = new Batch()
    let done = 0
    for (const entry of suspects) {
      await breathe()
      const isOver = performance.now() - start > TURN.milliseconds || batch.bytes > TURN.bytes
      if (done > 0 && (isOver || this.historyStore.isAwaited)) break
      done++
      // The stamp is taken first, so that a write during the read shows as a change next time.
      const stat = statOf(branches.files, entry)
      const isSettled = !stat || Date.now() - stat.ctimeMs > SETTLED_MILLISECONDS
      const contents = stat?.isFile() ? regularFile(branches.files, entry) : contentsNow(branches.files, entry)
      if (!contents) continue
      const known = seen.entries.get(entry)
      const version = await notice(this.historyStore, batch, branches, entry, contents, stat)
      if (version) versions.push(version)
      const now: SeenState = {
        stamp: isSettled ? stampOf(stat) : undefined,
        branch: branches.checkoutOf(entry)?.branch,
      }
      if (!known || known.stamp !== now.stamp || known.branch !== now.branch) states.set(entry, now)
    }
    await journalNoticed(store, batch, versions)
    await store.write(batch)
    await seen.note(states)
    this.heldFor += performance.now() - start
    return { done, versions }
  }
}

/** Quicker than `contentsNow`, which would ask twice more what is there. */
function regularFile(files: Files, entry: string): Contents | undefined {
  const file = files.open(entry)
  return file instanceof Failure || file.realPath !== entry
    ? contentsNow(files, entry)
    : { kind: 'file', bytes: file.bytes }
}

function stampOf(stat: Stats | undefined): string {
  return stat && !stat.isDirectory() ? `${stat.size} ${stat.mtimeMs} ${stat.ctimeMs} ${stat.ino}` : 'absent'
}
