import { isUtf8 } from 'node:buffer'
import { randomUUID } from 'node:crypto'
import { editorText, InputError, type Change, type ChangeRequest, type Contents } from '../../../core'
import type { Caller } from '../../../shared/api'
import type { Review, Shown } from '../../../shared/editor'
import type { History } from '../../history/history'
import { Writer } from '../../writer/writer'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'

// Every window's reviews wait here, and none says when it is closed, so the oldest go when there is no more room.
const MAX_WAITING = { reviews: 200, bytes: 256 * 1024 * 1024 }

export function shown(contents: Contents): Shown {
  if (contents.kind !== 'file') return { state: contents.kind, text: contents.kind === 'link' ? contents.target : '' }
  return isUtf8(contents.bytes) && !contents.bytes.includes(0)
    ? { state: 'text', text: editorText(contents) }
    : { state: 'binary', text: '' }
}

/** Shows a change with its effect, keeps it until the user says yes, and applies it. The page never holds a change. */
export class Reviews {
  readonly writer: Writer
  private readonly waiting = new Map<string, Change>()

  constructor(
    private readonly context: EngineContext,
    private readonly workspace: Workspace,
    history: History,
  ) {
    this.writer = new Writer(history, context.dataFolder, () => context.host, context.tell)
  }

  /** A plan that writes nothing is an error, which its notes explain. */
  async plan(request: ChangeRequest, caller: Caller): Promise<Review> {
    const { summary, writes, notes } = (await this.context.run('planChange', request, caller)).result
    if (writes.length === 0) throw new InputError(notes.join(' ') || 'There is nothing to change.')
    return this.review({ summary, writes }, notes, caller)
  }

  async review(change: Change, notes: readonly string[], caller: Caller): Promise<Review> {
    const { summary, writes } = change
    const { confirm, warnings } = await this.writer.check(change)
    const projects = this.workspace.known().map((project) => ({ ...project, inspection: undefined }))
    const { result } = await this.context.run(
      'effectOfChange',
      { writes, projects, agents: this.context.agents },
      caller,
    )
    return {
      id: this.keep(change),
      summary,
      files: writes.map(({ path, before, after }) => ({ path, before: shown(before), after: shown(after) })),
      effects: result.effects,
      confirm,
      warnings: [...notes, ...warnings, ...result.warnings],
    }
  }

  async applyReviewed(id: string, confirmed: readonly string[]): Promise<string | undefined> {
    const change = this.waiting.get(id)
    if (!change) throw new InputError('That review is out of date. Close it, and ask again.')
    const entry = await this.apply(change, confirmed)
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

  private keep(change: Change): string {
    const id = randomUUID()
    this.waiting.set(id, change)
    let bytes = [...this.waiting.values()].reduce((sum, each) => sum + sizeOf(each), 0)
    for (const [oldest, each] of this.waiting) {
      if (oldest === id || (bytes <= MAX_WAITING.bytes && this.waiting.size <= MAX_WAITING.reviews)) break
      this.waiting.delete(oldest)
      bytes -= sizeOf(each)
    }
    return id
  }
}

function sizeOf({ writes }: Change): number {
  const sides = writes.flatMap(({ before, after }) => [before, after])
  return sides.reduce((sum, side) => sum + (side.kind === 'file' ? side.bytes.length : 0), 0)
}
