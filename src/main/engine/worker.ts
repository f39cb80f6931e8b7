import { availableParallelism } from 'node:os'
import { parentPort, workerData } from 'node:worker_threads'
import type { AppEvent } from '../../shared/api'
import type { Configuration } from '../features/context'
import { storedDashboard } from '../features/projects/stored-dashboard'
import { useCodeCache } from '../platform/code-cache'
import { JobPool } from './job-pool'
import spawnJobWorker from './job-worker?nodeWorker'
import { answerCalls, type Answerer, type Methods } from './worker-link'

// A server may have no page open, and still keeps the history.
const MAX_DELAY_MILLISECONDS = 3000
const DRAWING_MILLISECONDS = 500

const jobs = new JobPool(() => spawnJobWorker({}), availableParallelism() > 2 ? 3 : 2)

/** Most of the engine's code is not needed for the first screen, so it is loaded by the first call that needs it. */
function lazyEngine(configuration: Configuration, emit: (event: AppEvent) => void): Answerer {
  let engine: Promise<Methods> | undefined
  const load = (): Promise<Methods> =>
    (engine ??= import('./engine').then(({ createEngine }) => createEngine(configuration, emit, jobs.run)))
  const tell = (text: string): void => emit({ name: 'app.notice', payload: { text } })
  setTimeout(() => void load(), MAX_DELAY_MILLISECONDS)

  return async (name, input, caller) => {
    if (!engine) {
      if (name === 'configure') return void (configuration = input as Configuration)
      if (name === 'app.refresh') return
      if (name === 'projects.dashboard') {
        const dashboard = await storedDashboard(configuration.dataFolder, tell)
        setTimeout(() => void load(), dashboard.personal ? DRAWING_MILLISECONDS : 0)
        return dashboard
      }
    }
    return (await load())[name]?.(input as never, caller)
  }
}

useCodeCache()
if (parentPort) answerCalls<AppEvent>(parentPort, (emit) => lazyEngine(workerData as Configuration, emit))
