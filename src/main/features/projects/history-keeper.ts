import { setTimeout as delay } from 'node:timers/promises'
import type { Inspection } from '../../../core'
import { PERSONAL } from '../../../shared/projects'
import type { FoundFiles, History } from '../../history/history'
import type { EngineContext } from '../context'
import type { IndexListener } from './indexer'

const ANNOUNCE_MILLISECONDS = 300
// Projects are inspected one after another, and storing many together costs little more than storing one.
const GATHER_MILLISECONDS = 100
const BATCH_FILES = 2000

interface HistoryKeeper {
  inspected: IndexListener['inspected']
  /** Drops what waits, and ends when the batch under way is stored. */
  stop(): Promise<void>
}

/** Records the files of each inspection in history, many projects at a time, and those that have changed first. */
export function historyKeeper(context: EngineContext, history: History): HistoryKeeper {
  const waiting = new Map<string, Inspection>()
  const news = new Set<string>()
  let isWorking = false
  let working = Promise.resolve()
  let announcing: NodeJS.Timeout | undefined

  function announce(): void {
    announcing = undefined
    context.emit({ name: 'history.changed', payload: null })
  }
  function nextBatch(): FoundFiles[] {
    const batch: FoundFiles[] = []
    let size = 0
    for (const key of news.size > 0 ? news : waiting.keys()) {
      const { files = [], bundled = [] } = waiting.get(key) ?? {}
      for (const holder of [waiting, news]) holder.delete(key)
      batch.push({ paths: files.map(({ path }) => path), bundled, within: key === PERSONAL ? undefined : key })
      size += files.length + bundled.length
      if (size >= BATCH_FILES) break
    }
    return batch
  }
  async function work(): Promise<void> {
    isWorking = true
    while (waiting.size > 0) {
      try {
        const recorded = await history.observeMany(nextBatch())
        if (recorded.length === 0) continue
        announcing ??= setTimeout(announce, ANNOUNCE_MILLISECONDS)
        if (news.size === 0 && recorded.length < BATCH_FILES / 2) await delay(GATHER_MILLISECONDS)
      } catch (error) {
        context.tell(`Outside changes are not being recorded. ${(error as Error).message}`)
      }
    }
    isWorking = false
  }
  function inspected(key: string, inspection: Inspection, isNews: boolean): void {
    // The files of a folder that is out of reach have not been deleted.
    if (inspection.state !== 'ready') return
    waiting.set(key, inspection)
    if (isNews) news.add(key)
    if (!isWorking) working = work()
  }
  function stop(): Promise<void> {
    waiting.clear()
    return working
  }
  return { inspected, stop }
}
