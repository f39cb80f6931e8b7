/** Why a project waits, most pressing first: a watch has told of a change; it has to be inspected; it may have changed. */
const REASONS = ['changed', 'stale', 'doubted'] as const
export type Reason = (typeof REASONS)[number]

// Work on changes starts beside other work, so that a large project keeps no edit in a small one waiting.
const MAX_AT_ONCE = 8
// A round of a few projects does not pay for starting a second thread.
const LONG_ROUND = { projects: 20, atOnce: 4 }

export interface QueueListener {
  /** Must not reject. */
  work(key: string, reasons: ReadonlySet<Reason>, signal: AbortSignal): Promise<void>
  /** Nothing is left to do. */
  settled(): void
}

/** Decides which projects are worked on, and when. One key is never worked on twice at once. */
export class IndexQueue {
  private readonly waiting = { changed: new Set<string>(), stale: new Set<string>(), doubted: new Set<string>() }
  private readonly running = new Map<string, AbortController>()
  private isStarted = false

  constructor(private readonly listener: QueueListener) {}

  get size(): number {
    return new Set([...REASONS.flatMap((reason) => [...this.waiting[reason]]), ...this.running.keys()]).size
  }

  isWaiting(key: string): boolean {
    return this.waiting.changed.has(key) && !this.running.has(key)
  }

  /** Whether it is being worked on, or has changed and waits for that. */
  isRefreshing(key: string): boolean {
    return this.waiting.changed.has(key) || this.running.has(key)
  }

  start(): void {
    this.isStarted = true
    this.advance()
  }

  add(keys: readonly string[], reason: Reason): void {
    if (reason === 'changed') this.waiting.changed = new Set([...keys, ...this.waiting.changed])
    else for (const key of keys) this.waiting[reason].add(key)
    this.advance()
  }

  /** Ends the work on a key at its next pause. */
  interrupt(key: string): void {
    this.running.get(key)?.abort()
  }

  remove(key: string): void {
    for (const reason of REASONS) this.waiting[reason].delete(key)
    this.interrupt(key)
  }

  private advance(): void {
    for (const reason of this.isStarted ? REASONS : []) {
      for (const key of this.waiting[reason]) {
        if (this.running.size >= this.roomFor(reason)) return
        if (!this.running.has(key)) this.run(key)
      }
    }
  }

  private roomFor(reason: Reason): number {
    if (reason === 'changed') return MAX_AT_ONCE
    return this.waiting[reason].size > LONG_ROUND.projects ? LONG_ROUND.atOnce : 1
  }

  private run(key: string): void {
    const reasons = new Set(REASONS.filter((reason) => this.waiting[reason].delete(key)))
    const controller = new AbortController()
    this.running.set(key, controller)
    void this.listener.work(key, reasons, controller.signal).then(() => {
      this.running.delete(key)
      this.advance()
      if (this.isStarted && this.running.size === 0) this.listener.settled()
    })
  }
}
