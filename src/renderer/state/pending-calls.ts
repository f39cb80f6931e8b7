import { createStore } from 'zustand'
import type { Progress } from '../../core'
import type { CallName } from '../../shared/api'

const SLOW_MILLISECONDS = 400

export interface SlowCall {
  request: string
  name: CallName
  progress?: Progress
  isCancelling?: boolean
  cancel: () => void
}

interface PendingCall {
  call: SlowCall
  isSlow: boolean
  timer: ReturnType<typeof setTimeout>
}

/** Whether a call works out a change for review, such as `share.plan` or `skills.planImport`. */
export function isPlan(name: CallName): boolean {
  return name.includes('.plan')
}

/** This page's calls that have no reply yet. */
export class PendingCalls {
  /** Those to show: they have taken a while, and are plans or have told of progress. Oldest first. */
  readonly slow = createStore<SlowCall[]>(() => [])
  private readonly byRequest = new Map<string, PendingCall>()

  add(call: SlowCall): void {
    const timer = setTimeout(() => {
      pending.isSlow = true
      this.publish()
    }, SLOW_MILLISECONDS)
    const pending = { call, isSlow: false, timer }
    this.byRequest.set(call.request, pending)
  }

  /** Does nothing for another window's request, or one that has ended. */
  update(request: string, changes: Partial<SlowCall>): void {
    const pending = this.byRequest.get(request)
    if (!pending) return
    pending.call = { ...pending.call, ...changes }
    if (pending.isSlow) this.publish()
  }

  remove(request: string): void {
    const pending = this.byRequest.get(request)
    clearTimeout(pending?.timer)
    this.byRequest.delete(request)
    if (pending?.isSlow) this.publish()
  }

  private publish(): void {
    const calls = [...this.byRequest.values()].filter(({ isSlow }) => isSlow).map(({ call }) => call)
    const shown = calls.filter(({ name, progress }) => isPlan(name) || progress !== undefined)
    this.slow.setState(shown, true)
  }
}
