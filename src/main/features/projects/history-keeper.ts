import type { Inspection } from '../../../core'
import { PERSONAL } from '../../../shared/projects'
import type { History } from '../../history/history'
import type { EngineContext } from '../context'
import type { IndexListener } from './indexer'

const ANNOUNCE_MILLISECONDS = 300

/** Records the files of each inspection in history, one project at a time, and those that have changed first. */
export function historyKeeper(context: EngineContext, history: History): IndexListener['inspected'] {
  const waiting = new Map<string, Inspection>()
  const news = new Set<string>()
  let isWorking = false
  let announcing: NodeJS.Timeout | undefined

  function announce(): void {
    announcing = undefined
    context.emit({ name: 'history.changed', payload: null })
  }
  async function work(): Promise<void> {
    isWorking = true
    while (waiting.size > 0) {
      const [key = ''] = news.size > 0 ? news : waiting.keys()
      const files = waiting.get(key)?.files ?? []
      for (const holder of [waiting, news]) holder.delete(key)
      try {
        const recorded = await history.observe(
          files.map(({ path }) => path),
          key === PERSONAL ? undefined : key,
        )
        if (recorded.length > 0) announcing ??= setTimeout(announce, ANNOUNCE_MILLISECONDS)
      } catch (error) {
        context.tell(`Outside changes are not being recorded. ${(error as Error).message}`)
      }
    }
    isWorking = false
  }
  return (key, inspection, isNews) => {
    // The files of a folder that is out of reach have not been deleted.
    if (inspection.state !== 'ready') return
    waiting.set(key, inspection)
    if (isNews) news.add(key)
    if (!isWorking) void work()
  }
}
