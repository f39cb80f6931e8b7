import { availableParallelism } from 'node:os'
import { countSizes, runTask } from '../../core'
import { WorkerLink } from '../engine/worker-link'
import { readShare, type Queue, type ReadTranscript, type Share, type ToRead } from '../features/transcripts/read'
import { tokenCounter } from '../platform/tokens'
import spawnWorker from './activity-worker?nodeWorker'

// Less than this is read before a thread has started. More helpers than one would cost too much memory.
const BYTES_FOR_A_HELPER = 64 * 1024 * 1024

/** A large read is shared with a second thread, which starts on it while this one loads the tokenizer. */
export async function readOnThreads(files: readonly ToRead[]): Promise<ReadTranscript[]> {
  const queue = { files, taken: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) }
  const bytes = files.reduce((sum, { found, earlier }) => sum + found.size - (earlier?.offset ?? 0), 0)
  const helper = new WorkerLink<{ read(queue: Queue): Share }>(() =>
    spawnWorker({ resourceLimits: { maxYoungGenerationSizeMb: 8 } }),
  )
  try {
    const theirs = bytes > BYTES_FOR_A_HELPER && availableParallelism() > 1 ? [helper.call('read', queue)] : []
    const countTokens = await tokenCounter()
    const shares = await Promise.all([...theirs, Promise.resolve(readShare(queue)).then(runTask)])
    for (const { uncounted } of shares) countSizes(uncounted, countTokens)
    return shares.flatMap(({ read }) => read)
  } finally {
    await helper.stop()
  }
}
