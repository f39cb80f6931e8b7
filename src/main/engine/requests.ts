import type { AppEvent, Caller, Reply } from '../../shared/api'
import { NO_CALLER } from '../platform/caller'

/** The calls that are being answered, by the ids that their pages gave them. */
export class Requests {
  private readonly running = new Map<string, AbortController>()

  constructor(private readonly emit: (event: AppEvent) => void) {}

  /** A call with no id can neither be cancelled nor tell of its progress. */
  async answer(request: unknown, work: (caller: Caller) => Promise<Reply>): Promise<Reply> {
    if (typeof request !== 'string' || request.length > 200) return work(NO_CALLER)
    const controller = new AbortController()
    this.running.set(request, controller)
    try {
      return await work({
        signal: controller.signal,
        progress: (progress) => this.emit({ name: 'app.progress', payload: { ...progress, request } }),
      })
    } finally {
      this.running.delete(request)
    }
  }

  cancel(request: string): void {
    this.running.get(request)?.abort()
  }
}
