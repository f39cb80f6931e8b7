import { parentPort, workerData } from 'node:worker_threads'
import type { AppEvent } from '../../shared/api'
import { storedDashboard } from '../projects/stored-dashboard'
import type { Configuration } from './context'
import { answerCalls, type Answerer, type Methods } from './worker-link'

const MAX_DELAY_MILLISECONDS = 1000

/** Most of the engine's code is not needed for the first screen, so it is loaded by the first call that needs it. */
function lazyEngine(configuration: Configuration, emit: (event: AppEvent) => void): Answerer {
  let engine: Promise<Methods> | undefined
  const load = (): Promise<Methods> =>
    (engine ??= import('./engine').then(({ createEngine }) => createEngine(configuration, emit)))
  const tell = (text: string): void => emit({ name: 'app.notice', payload: { text } })
  setTimeout(() => void load(), MAX_DELAY_MILLISECONDS)

  return async (name, input) => {
    if (!engine) {
      if (name === 'configure') return void (configuration = input as Configuration)
      if (name === 'app.refresh') return
      if (name === 'projects.dashboard') return storedDashboard(configuration.dataFolder, tell)
    }
    return (await load())[name]?.(input as never)
  }
}

if (parentPort) answerCalls<AppEvent>(parentPort, (emit) => lazyEngine(workerData as Configuration, emit))
