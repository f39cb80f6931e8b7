import { parentPort, workerData } from 'node:worker_threads'
import type { AppEvent } from '../../shared/api'
import { useCodeCache } from '../code-cache'
import type { Configuration } from './context'
import { answerCalls, type Methods } from './worker-link'

useCodeCache()
if (parentPort) {
  answerCalls<AppEvent>(parentPort, (emit) => {
    // Imported only now, so that it comes from the cache.
    const engine = import('./engine').then(({ createEngine }): Methods =>
      createEngine(workerData as Configuration, emit),
    )
    return async (name, input) => (await engine)[name]?.(input as never)
  })
}
