import { parentPort, workerData } from 'node:worker_threads'
import type { Configuration } from './context'
import { createEngine } from './engine'
import { answerCalls } from './worker-link'

if (parentPort) answerCalls(parentPort, (emit) => createEngine(workerData as Configuration, emit))
