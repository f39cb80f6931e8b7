import { randomUUID } from 'node:crypto'
import { code, InputError, type Change, type ChangeRequest, type Plan, type Write } from '../../../core'
import type { Caller } from '../../../shared/api'
import type { OpenedFile, Review } from '../../../shared/editor'
import type { History } from '../../history/history'
import { Writer } from '../../writer/writer'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import { nothingToDo, reviewOf } from './review-of'
import { guardWholeSkills } from './whole-skills'

// Every window's reviews wait here, and none says when it is closed, so the oldest go when there is no more room.
const MAX_WAITING = { reviews: 200, bytes: 256 * 1024 * 1024 }

interface Waiting {
  change: Change
  /** Throws if the review no longer holds, in a way that the writer would not see. */
  guard: () => void
}

/** Shows a change with its effect, keeps it until the user says yes, and applies it. The page never holds a change. */
export class Reviews {
  readonly writer: Writer
  private readonly waiting = new Map<string, Waiting>()

  constructor(
    private readonly context: EngineContext,
    private readonly workspace: Workspace,
    private readonly history: History,
  ) {
    this.writer = new Writer(history, context.dataFolder, () => context.host, context.tell)
  }

  /** A plan that writes nothing is an error, which says why. */
  async plan(request: ChangeRequest, caller: Caller): Promise<Review> {
    const { result } = await this.context.run('planChange', request, caller)
    if (result.writes.length === 0) throw nothingToDo(result)
    return this.review(result, caller, request.kind === 'switch' ? request.cwd : undefined)
  }

  async review(planned: Change & Partial<Plan>, caller: Caller, cwd?: string): Promise<Review> {
    const { notes = [], skipped, ...change } = planned
    const guard = guardWholeSkills(change.writes)
    const check = await this.writer.check(change)
    const projects = this.workspace.known().map((project) => ({ ...project, inspection: undefined }))
    const request = { writes: change.writes, projects, agents: this.context.agents, cwd }
    const { result } = await this.context.run('effectOfChange', request, caller)
    return { id: this.keep({ change, guard }), ...reviewOf({ ...change, notes, skipped }, check, result) }
  }

  async applyReviewed(id: string, confirmed: readonly string[]): Promise<string | undefined> {
    const waiting = this.waiting.get(id)
    if (!waiting) throw new InputError('That review is out of date. Close it, and ask again.')
    waiting.guard()
    const entry = await this.apply(waiting.change, confirmed)
    this.waiting.delete(id)
    return entry
  }

  async apply(change: Change, confirmed: readonly string[] = []): Promise<string | undefined> {
    const { context } = this
    const entry = await this.writer.apply(change, confirmed)
    // The watches will tell too, but the page asks again at once.
    context.live.refresh()
    this.workspace.noteOwn(change.writes)
    context.emit({ name: 'history.changed', payload: null })
    return entry
  }

  /** Another window's review of a restore or an undo would bring back what has been forgotten. */
  dropThoseOf(real: string): void {
    for (const [id, { change }] of this.waiting)
      if (change.writes.some((write) => write.path === real)) this.waiting.delete(id)
  }

  /** Puts a file into history before it is shown, as far as that is allowed. Says why not, if history lacks its text. */
  async record(write: Write): Promise<Pick<OpenedFile, 'notKept' | 'isUnconfirmed'>> {
    if ((await this.writer.permission.unconfirmed([write])).length > 0) {
      const notKept = `${code(write.path)} is outside the project that points to it, so Foreword keeps no history of it until you allow that.`
      return { notKept, isUnconfirmed: true }
    }
    try {
      const recorded = await this.history.observe([write.via ?? write.path])
      if (recorded.length > 0) this.context.emit({ name: 'history.changed', payload: null })
      const isKept = await this.history.hasLatest(write.path, write.before)
      return isKept ? {} : { notKept: 'It changed again before history could keep this text.' }
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      return { notKept: error.message }
    }
  }

  private keep(waiting: Waiting): string {
    const id = randomUUID()
    this.waiting.set(id, waiting)
    let bytes = [...this.waiting.values()].reduce((sum, each) => sum + sizeOf(each), 0)
    for (const [oldest, each] of this.waiting) {
      if (oldest === id || (bytes <= MAX_WAITING.bytes && this.waiting.size <= MAX_WAITING.reviews)) break
      this.waiting.delete(oldest)
      bytes -= sizeOf(each)
    }
    return id
  }
}

function sizeOf({ change }: Waiting): number {
  const sides = change.writes.flatMap(({ before, after }) => [before, after])
  return sides.reduce((sum, side) => sum + (side.kind === 'file' ? side.bytes.length : 0), 0)
}
