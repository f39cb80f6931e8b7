// A thread that helps `check` with many projects.
import { parentPort } from 'node:worker_threads'
import { answerCalls } from '../engine/worker-link'
import { useCodeCache } from '../platform/code-cache'
import type { Queue } from './check-share'

useCodeCache()
const share = import('./check-share')
if (parentPort)
  answerCalls(parentPort, () => async (_, queue) => {
    await (await import('./budgets')).loadCounterFor((queue as Queue).requests)
    return (await share).checkShare(queue as Queue)
  })
