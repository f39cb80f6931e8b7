// A thread that runs jobs.
import { parentPort } from 'node:worker_threads'
import type { Job } from '../features/jobs'
import { useCodeCache } from '../platform/code-cache'
import { answerCalls } from './worker-link'

useCodeCache()
const jobs = import('../features/jobs')
if (parentPort) answerCalls(parentPort, () => async (_, job, caller) => (await jobs).runJob(job as Job, caller))
