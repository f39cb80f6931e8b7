import { isUtf8 } from 'node:buffer'
import { randomUUID } from 'node:crypto'
import {
  count,
  editorText,
  effectOn,
  InputError,
  number,
  selectAgents,
  type Change,
  type Contents,
  type Effect,
  type Plan,
} from '../../../core'
import type { Review, Shown } from '../../../shared/editor'
import { PERSONAL } from '../../../shared/projects'
import type { History } from '../../history/history'
import { inSlices } from '../../platform/in-slices'
import { Writer } from '../../writer/writer'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import { pairsOf, surroundingsOf } from './affected'

const MAX_WAITING = 8
const MAX_FOLDERS_TRIED = 1000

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

  async review(change: Change, notes: readonly string[] = []): Promise<Review> {
    const { confirm, warnings } = await this.writer.check(change)
    const folders = this.foldersReachedBy(change)
    const pairs = pairsOf(this.context.freshMachine(), change.writes, folders.slice(0, MAX_FOLDERS_TRIED))
    const countTokens = await this.context.tokenCounter()
    const effects: Effect[] = []
    for (const agent of selectAgents(this.context.agents))
      effects.push(await inSlices(effectOn(agent, pairs, countTokens)))
    if (folders.length > MAX_FOLDERS_TRIED) {
      warnings.push(`The effects are those in ${number(MAX_FOLDERS_TRIED)} of ${count(folders.length, 'folder')}.`)
    }

    const id = randomUUID()
    for (const old of [...this.waiting.set(id, change).keys()].slice(0, -MAX_WAITING)) this.waiting.delete(old)
    const files = change.writes.map(({ path, before, after }) => ({ path, before: shown(before), after: shown(after) }))
    return { id, summary: change.summary, files, effects, confirm, warnings: [...notes, ...warnings] }
  }

  /** A plan that writes nothing is an error, which its notes explain. */
  reviewPlan(summary: string, { writes, notes }: Plan): Promise<Review> {
    if (writes.length === 0) throw new InputError(notes.join(' ') || 'There is nothing to change.')
    return this.review({ summary, writes }, notes)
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

  private foldersReachedBy({ writes }: Change): string[] {
    const { indexer } = this.workspace
    const machine = this.context.freshMachine()
    const around = writes
      .flatMap(({ path, via }) => (via ? [via, path] : [path]))
      .map((at) => surroundingsOf(machine, indexer, at))
    const isPersonal = around.some(({ top }) => top === undefined)
    const others = indexer
      .inspections()
      .filter(([key, { readers }]) => key !== PERSONAL && (isPersonal || writes.some(({ path }) => readers.has(path))))
    return [...new Set([...around.flatMap(({ folders }) => folders), ...others.flatMap(([, { folders }]) => folders)])]
  }
}
