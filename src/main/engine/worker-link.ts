// Calls, their progress and events between a thread and a worker thread.
import type { MessagePort, Worker } from 'node:worker_threads'
import { InputError, type Progress } from '../../core'
import type { Caller } from '../../shared/api'
import { Cancelled, NO_CALLER } from '../platform/caller'

type Request = { id: number; name: string; input: unknown } | { cancel: number }

type Outcome = { value: unknown } | { error: Error; isInputError: boolean }
type Message<Event> = { event: Event } | ({ id: number } & (Outcome | { progress: Progress }))

export type Methods = Record<string, (input: never, caller: Caller) => unknown>
export type Answerer = (name: string, input: unknown, caller: Caller) => unknown

interface Waiting {
  caller: Caller
  resolve(value: unknown): void
  reject(error: Error): void
}

// A worker that keeps crashing waits twice as long each time. One that lasts for the longest wait starts afresh.
const RESTART_MILLISECONDS = { first: 100, longest: 60_000 }

/** The worker's end. */
export function answerCalls<Event>(port: MessagePort, create: (emit: (event: Event) => void) => Answerer): void {
  const send = (message: Message<Event>): void => port.postMessage(message)
  const answerer = create((event) => send({ event }))
  const running = new Map<number, AbortController>()

  async function answer(id: number, name: string, input: unknown): Promise<void> {
    const controller = new AbortController()
    running.set(id, controller)
    try {
      const caller: Caller = { signal: controller.signal, progress: (progress) => send({ id, progress }) }
      send({ id, value: await answerer(name, input, caller) })
    } catch (error) {
      send({ id, error: error as Error, isInputError: error instanceof InputError })
    } finally {
      running.delete(id)
    }
  }

  port.on('message', (request: Request) => {
    if ('cancel' in request) running.get(request.cancel)?.abort(new Cancelled())
    else void answer(request.id, request.name, request.input)
  })
}

/** The caller's end. The worker starts with the first call, and again with the first after a crash. */
export class WorkerLink<Api extends Methods, Event = never> {
  private worker?: Worker
  private lastId = 0
  private isStopped = false
  private restart?: NodeJS.Timeout
  private delay = 0
  private readonly waiting = new Map<number, Waiting>()

  constructor(
    private readonly spawn: () => Worker,
    private readonly listener: {
      event?(event: Event): void
      /** A little after a crash: the time to start the worker again, if it has work of its own. */
      recover?(cause: string): void
    } = {},
  ) {}

  /** How many calls wait for their answers. */
  get load(): number {
    return this.waiting.size
  }

  call<Name extends keyof Api & string>(
    name: Name,
    input: Parameters<Api[Name]>[0],
    caller = NO_CALLER,
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    const id = ++this.lastId
    const cancel = (): void => this.worker?.postMessage({ cancel: id } satisfies Request)
    if (caller !== NO_CALLER) caller.signal.addEventListener('abort', cancel)
    return new Promise<Awaited<ReturnType<Api[Name]>>>((resolve, reject) => {
      if (this.isStopped) return reject(new InputError('Foreword is closing.'))
      if (caller.signal.aborted) return reject(new Cancelled())
      this.worker ??= this.start()
      this.worker.postMessage({ id, name, input } satisfies Request)
      this.waiting.set(id, { caller, resolve, reject })
    }).finally(() => caller.signal.removeEventListener('abort', cancel))
  }

  /** A function for each key of `calls`, which makes the call of that name. */
  forward<Name extends keyof Api & string>(calls: Record<Name, unknown>): Pick<Api, Name> {
    const names = Object.keys(calls) as Name[]
    return Object.fromEntries(
      names.map((name) => [name, (input: never, caller: Caller) => this.call(name, input, caller)]),
    ) as never
  }

  async stop(): Promise<void> {
    this.isStopped = true
    clearTimeout(this.restart)
    await this.worker?.terminate()
  }

  private start(): Worker {
    const startedAt = Date.now()
    let cause = 'it was stopped'
    return this.spawn()
      .on('message', (message: Message<Event>) => this.receive(message))
      .on('error', (error) => (cause = error.message))
      .on('exit', () => {
        this.worker = undefined
        for (const call of this.waiting.values())
          call.reject(new Error(`The work was interrupted (${cause}). Try again.`))
        this.waiting.clear()
        if (!this.isStopped) this.planRestart(cause, Date.now() - startedAt)
      })
  }

  private planRestart(cause: string, lifetime: number): void {
    const { first, longest } = RESTART_MILLISECONDS
    this.delay = lifetime > longest ? first : Math.min(longest, this.delay * 2 || first)
    clearTimeout(this.restart)
    this.restart = setTimeout(() => this.listener.recover?.(cause), this.delay)
  }

  private receive(message: Message<Event>): void {
    if ('event' in message) return this.listener.event?.(message.event)
    const call = this.waiting.get(message.id)
    if ('progress' in message) return call?.caller.progress(message.progress)
    this.waiting.delete(message.id)
    if ('error' in message) call?.reject(message.isInputError ? new InputError(message.error.message) : message.error)
    else call?.resolve(message.value)
  }
}
