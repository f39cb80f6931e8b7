// What the app knows of the user's runs, for as long as the user allows it.
import { agents, coverageOf, transcriptFolders } from '../../../core'
import type { ActivityStatus, Consent } from '../../../shared/activity'
import type { Caller } from '../../../shared/api'
import type { EngineContext } from '../context'
import { catchUp, knownFrom, type Known, type Work } from './catch-up'
import { ActivityStore } from './store'

/** All that one spell of consent holds. To forget is to drop it, so a late answer has nowhere to land. */
interface Held {
  known: Promise<Known>
  stop: AbortController
  /** The read that is under way or waits, and the one that has not started yet. */
  last?: Promise<void>
  waiting?: Promise<void>
  status: Pick<ActivityStatus, 'reading' | 'readAt' | 'error'>
}

export class Activity {
  private readonly store: ActivityStore
  private held?: Held
  private isStopped = false
  /** Answers are read and written in turn, so that an old yes cannot follow a no. */
  private turn: Promise<unknown> = Promise.resolve()

  constructor(private readonly context: EngineContext) {
    this.store = new ActivityStore(context.dataFolder, context.tell)
  }

  /** Nothing without consent. It does not wait for a read. */
  async known(): Promise<Known> {
    await this.consent()
    return this.held?.known ?? knownFrom([])
  }

  async status(): Promise<ActivityStatus> {
    const consent = await this.consent()
    const { transcripts, runs, passedOver } = await (this.held?.known ?? knownFrom([]))
    const machine = this.context.freshMachine()
    return {
      consent,
      ...this.held?.status,
      transcripts: transcripts.length,
      coverage: coverageOf(machine, runs),
      passedOver,
      sources: transcriptFolders(machine).map(({ agent, folders }) => ({
        agent,
        folders: folders.map(({ path }) => path),
      })),
      unread: agents.flatMap(({ id, unreadTranscripts: reason }) => (reason ? { agent: id, reason } : [])),
    }
  }

  async answer(isGiven: boolean): Promise<void> {
    await this.inTurn(() => {
      if (isGiven) return this.store.allow()
      this.drop()
      return this.store.forget()
    })
    await this.consent()
    this.changed()
  }

  /** Ends when all that was on the disk at the call has been read. It never fails: the status tells. */
  async read(): Promise<void> {
    await this.consent().catch((error: Error) => this.context.tell(error.message))
    if (this.held) await this.queueRead(this.held)
  }

  async stop(): Promise<void> {
    const last = this.held?.last
    this.isStopped = true
    this.drop()
    await Promise.all([last, this.turn])
  }

  /** From the disk each time, since another process may have been told to forget. */
  private consent(): Promise<Consent> {
    return this.inTurn(async () => {
      const consent = await this.store.consent()
      if (consent !== 'given' && this.held) {
        this.drop()
        this.changed()
      } else if (consent === 'given' && !this.held && !this.isStopped) {
        const status = { reading: { done: 0, total: 0 } }
        this.held = { known: this.store.load().then(knownFrom), stop: new AbortController(), status }
        void this.queueRead(this.held)
      }
      return consent
    })
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.turn.then(work)
    this.turn = result.catch(() => undefined)
    return result
  }

  private queueRead(held: Held): Promise<void> {
    held.waiting ??= Promise.resolve(held.last).then(() => {
      held.waiting = undefined
      return this.readNow(held)
    })
    return (held.last = held.waiting)
  }

  private async readNow(held: Held): Promise<void> {
    const { signal } = held.stop
    const caller: Caller = {
      signal,
      progress: ({ done, total }) => {
        if (signal.aborted) return
        held.status.reading = { done, total }
        this.context.emit({ name: 'activity.reading', payload: { done, total } })
        this.consent().catch(() => undefined)
      },
    }
    const work: Work = {
      find: async (request) => (await this.context.run('findTranscripts', request, caller)).result,
      read: async (files) => (await this.context.run('readTranscripts', files, caller)).result,
    }
    let isNews = true
    try {
      const { known, hasChanged } = await catchUp(work, (await held.known).transcripts)
      signal.throwIfAborted()
      held.known = Promise.resolve(known)
      if (hasChanged) await this.store.save(known.transcripts)
      isNews = hasChanged || held.status.reading !== undefined || held.status.error !== undefined
      held.status = { readAt: new Date().toISOString() }
    } catch (error) {
      held.status = { readAt: held.status.readAt, error: (error as Error).message }
    }
    if (isNews && !signal.aborted) this.changed()
  }

  private drop(): void {
    this.held?.stop.abort()
    this.held = undefined
  }

  private changed(): void {
    this.context.emit({ name: 'activity.changed', payload: null })
  }
}
