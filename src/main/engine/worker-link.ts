// Calls and events between the main thread and a worker thread.
import type { MessagePort, Worker } from 'node:worker_threads'
import { InputError } from '../../core/input-error'

interface Request {
  id: number
  name: string
  input: unknown
}

type Message<Event> =
  { event: Event } | { id: number; value: unknown } | { id: number; error: Error; isInputError: boolean }

export type Methods = Record<string, (input: never) => unknown>
export type Answerer = (name: string, input: unknown) => unknown

// A worker that keeps crashing waits twice as long each time. One that lasts for the longest wait starts afresh.
const RESTART_MILLISECONDS = { first: 100, longest: 60_000 }

/** The worker's end. */
export function answerCalls<Event>(port: MessagePort, create: (emit: (event: Event) => void) => Answerer): void {
  const send = (message: Message<Event>): void => port.postMessage(message)
  const answerer = create((event) => send({ event }))
  async function answer({ id, name, input }: Request): Promise<void> {
    try {
      send({ id, value: await answerer(name, input) })
    } catch (error) {
      send({ id, error: error as Error, isInputError: error instanceof InputError })
    }
  }
  port.on('message', (request: Request) => void answer(request))
}

/** The main thread's end. The worker starts with the first call. After a crash it starts again, and is told to resume. */
export class WorkerLink<Api extends Methods & { resume(cause: string): void }, Event> {
  private worker?: Worker
  private lastId = 0
  private isStopped = false
  private crash?: { cause: string; restart: NodeJS.Timeout }
  private delay = 0
  private readonly waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>()

  constructor(
    private readonly spawn: () => Worker,
    private readonly onEvent: (event: Event) => void,
  ) {}

  call<Name extends keyof Api & string>(
    name: Name,
    input: Parameters<Api[Name]>[0],
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.isStopped) return reject(new InputError('Foreword is closing.'))
      this.worker ??= this.start()
      this.waiting.set(++this.lastId, { resolve, reject })
      this.worker.postMessage({ id: this.lastId, name, input } satisfies Request)
    })
  }

  /** A function for each key of `calls`, which makes the call of that name. */
  forward<Name extends keyof Api & string>(calls: Record<Name, unknown>): Pick<Api, Name> {
    const names = Object.keys(calls) as Name[]
    return Object.fromEntries(names.map((name) => [name, (input: never) => this.call(name, input)])) as never
  }

  async stop(): Promise<void> {
    this.isStopped = true
    clearTimeout(this.crash?.restart)
    await this.worker?.terminate()
  }

  private start(): Worker {
    const startedAt = Date.now()
    let cause = 'it was stopped'
    const worker = this.spawn()
      .on('message', (message: Message<Event>) => this.receive(message))
      .on('error', (error) => (cause = error.message))
      .on('exit', () => {
        this.worker = undefined
        for (const call of this.waiting.values())
          call.reject(new Error(`The work was interrupted (${cause}). Try again.`))
        this.waiting.clear()
        if (!this.isStopped) this.planRestart(cause, Date.now() - startedAt)
      })
    clearTimeout(this.crash?.restart)
    if (this.crash) worker.postMessage({ id: ++this.lastId, name: 'resume', input: this.crash.cause } satisfies Request)
    return worker
  }

  private planRestart(cause: string, lifetime: number): void {
    const { first, longest } = RESTART_MILLISECONDS
    this.delay = lifetime > longest ? first : Math.min(longest, this.delay * 2 || first)
    this.crash = { cause, restart: setTimeout(() => (this.worker = this.start()), this.delay) }
  }

  private receive(message: Message<Event>): void {
    if ('event' in message) return this.onEvent(message.event)
    const call = this.waiting.get(message.id)
    this.waiting.delete(message.id)
    if ('error' in message) call?.reject(message.isInputError ? new InputError(message.error.message) : message.error)
    else call?.resolve(message.value)
  }
}
