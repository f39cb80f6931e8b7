// A thread that helps `activity` with a large read.
import { parentPort } from 'node:worker_threads'
import { runTask } from '../../core'
import { answerCalls } from '../engine/worker-link'
import type { Queue } from '../features/transcripts/read'
import { useCodeCache } from '../platform/code-cache'

useCodeCache()
const reading = import('../features/transcripts/read')
if (parentPort) answerCalls(parentPort, () => async (_, queue) => runTask((await reading).readShare(queue as Queue)))
