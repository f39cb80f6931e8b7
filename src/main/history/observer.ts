import type { Stats } from 'node:fs'
import { setImmediate, setTimeout } from 'node:timers/promises'
import type { Version } from '../../shared/history'
import { contentsNow, freshFiles, statOf } from '../platform/entries'
import type { HistoryStore } from './history-store'
import { journalNoticed } from './journal'
import { BranchLookup, notice } from './notice'
import type { SeenState } from './seen'

// The lock is let go after each turn, for longer than another process waits between two tries.
const TURN_MILLISECONDS = 200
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
    let looked = 0
    for (const entry of entries) {
      const [known, stamp] = [this.historyStore.seen.entries.get(entry), stampOf(statOf(branches.files, entry))]
      const isAsKnown = known
        ? known.stamp === stamp && known.branch === branches.checkoutOf(entry)?.branch
        : stamp === 'absent'
      if (!isAsKnown) suspects.push(entry)
      if (++looked % 500 === 0) await setImmediate()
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
      if (this.heldFor >= TURN_MILLISECONDS) {
        await setTimeout(PAUSE_MILLISECONDS)
        this.heldFor = 0
      }
      const turn = await this.historyStore.locked(() => this.turn(suspects.slice(done)))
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
    let done = 0
    for (const entry of suspects) {
      if (performance.now() - start > TURN_MILLISECONDS) break
      done++
      // The stamp is taken first, so that a write during the read shows as a change next time.
      const stat = statOf(branches.files, entry)
      const isSettled = !stat || Date.now() - stat.ctimeMs > SETTLED_MILLISECONDS
      const contents = contentsNow(branches.files, entry)
      if (!contents) continue
      const known = seen.entries.get(entry)
      // A first sighting can be had again after a power cut, and there may be thousands.
      store.isDurable = known !== undefined
      const version = await notice(this.historyStore, branches, entry, contents).finally(() => (store.isDurable = true))
      if (version) versions.push(version)
      const now: SeenState = {
        stamp: isSettled ? stampOf(stat) : undefined,
        branch: branches.checkoutOf(entry)?.branch,
      }
      if (!known || known.stamp !== now.stamp || known.branch !== now.branch) await seen.note(new Map([[entry, now]]))
    }
    await journalNoticed(store, versions)
    this.heldFor += performance.now() - start
    return { done, versions }
  }
}

function stampOf(stat: Stats | undefined): string {
  return stat && !stat.isDirectory() ? `${stat.size} ${stat.mtimeMs} ${stat.ctimeMs} ${stat.ino}` : 'absent'
}
