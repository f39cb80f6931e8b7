import type { Worker } from 'node:worker_threads'
import type { Job, JobOutcome, RunJob } from '../features/jobs'
import { WorkerLink } from './worker-link'

// Each thread holds a copy of the tokenizer, so one that has nothing to do is ended.
const IDLE_MILLISECONDS = 20_000

interface Thread {
  link: WorkerLink<{ run(job: Job): JobOutcome }>
  ending?: NodeJS.Timeout
}

/** Threads for jobs, started as they are needed. When all are busy, jobs share one and take turns. */
export class JobPool {
  private readonly threads = new Set<Thread>()

  constructor(
    private readonly spawn: () => Worker,
    private readonly size: number,
  ) {}

  readonly run: RunJob = async (job, caller) => {
    const thread = this.leastBusy()
    clearTimeout(thread.ending)
    try {
      return await thread.link.call('run', job, caller)
    } finally {
      if (thread.link.load === 0) {
        clearTimeout(thread.ending)
        thread.ending = setTimeout(() => this.end(thread), IDLE_MILLISECONDS).unref()
      }
    }
  }

  private leastBusy(): Thread {
    const [best] = [...this.threads].sort((a, b) => a.link.load - b.link.load)
    if (best && (best.link.load === 0 || this.threads.size >= this.size)) return best
    const thread: Thread = { link: new WorkerLink(this.spawn) }
    this.threads.add(thread)
    return thread
  }

  private end(thread: Thread): void {
    this.threads.delete(thread)
    void thread.link.stop()
  }
}
