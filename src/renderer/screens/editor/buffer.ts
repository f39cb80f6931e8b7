import { Text } from '@codemirror/state'
import { placeholder } from '@codemirror/view'
import { EditorView } from 'codemirror'
import { createStore } from 'zustand'
import type { Draft, OpenedFile } from '../../../shared/editor'
import { review } from '../../parts/changes/review'
import { basics, completion } from '../../parts/code/setup'
import { call } from '../../state/api'
import { attempt } from '../../state/app'
import { baseName } from '../../state/paths'
import { markUnsaved } from '../../state/tabs'
import { templateFields } from './code/fields'
import { marks } from './code/marks'

const SETTLE_MILLISECONDS = 250
// Someone who never pauses still gets a draft.
const MAX_UNKEPT_MILLISECONDS = 2000

export interface BufferState {
  /** The file as it was last seen on the disk. */
  file: OpenedFile
  /** The text once typing has paused. */
  text: string
  isUnsaved: boolean
  /** The file has changed on the disk under unsaved text. */
  hasConflict: boolean
}

const docOf = (text: string): Text => Text.of(text.split('\n'))

/** One open file: its editor, its draft, and how it stands to the disk. */
export class Buffer {
  readonly view: EditorView
  readonly store
  /** What the text began from. */
  base: Draft['base']
  /** How many writes of the draft are waiting or under way. */
  private keeping = 0
  private baseDoc: Text
  private settling?: { timer: number; since: number }
  private hasDraft: boolean
  private turn = 0
  private saving?: Promise<void>

  constructor(file: OpenedFile, draft?: Draft) {
    const text = draft?.text ?? file.text
    this.base = draft?.base ?? { text: file.text, stamp: file.stamp }
    this.baseDoc = docOf(this.base.text)
    this.hasDraft = draft !== undefined
    this.store = createStore<BufferState>(() => ({
      file,
      text,
      isUnsaved: text !== this.base.text,
      hasConflict: false,
    }))
    this.view = new EditorView({
      doc: docOf(text),
      extensions: [
        basics(`Text of ${baseName(file.path)}`),
        completion(file.path),
        placeholder('Start typing, or insert a template.'),
        templateFields,
        marks,
        EditorView.updateListener.of(({ docChanged }) => docChanged && this.changed()),
      ],
    })
    this.take(file)
  }

  get path(): string {
    return this.store.getState().file.path
  }

  get text(): string {
    return this.view.state.doc.toString()
  }

  get isKept(): boolean {
    return this.keeping === 0 && !this.settling
  }

  /** Changes only the part that differs, so that the cursor stays put. It can be undone. */
  replace(next: string): void {
    const old = this.text
    let [start, end] = [0, 0]
    while (start < old.length && old[start] === next[start]) start++
    while (end < Math.min(old.length, next.length) - start && old.at(-end - 1) === next.at(-end - 1)) end++
    this.view.dispatch({ changes: { from: start, to: old.length - end, insert: next.slice(start, next.length - end) } })
  }

  async refresh(): Promise<void> {
    await this.saving?.catch(() => undefined)
    const turn = ++this.turn
    const file = await call('files.open', { path: this.path })
    if (turn === this.turn) this.take(file)
  }

  save(): Promise<void> {
    const earlier = this.saving?.catch(() => undefined)
    this.turn++
    return (this.saving = Promise.resolve(earlier).then(() => this.write()))
  }

  /** Ends a conflict: the text now stands on what is on the disk. */
  resolve(text: string): void {
    this.rebase(this.store.getState().file)
    this.replace(text)
    this.settle()
  }

  /** Stores the draft now. */
  settle(): void {
    clearTimeout(this.settling?.timer)
    this.settling = undefined
    const { path, text, base } = this
    const isUnsaved = text !== base.text
    this.store.setState({ text, isUnsaved })
    markUnsaved(path, isUnsaved)
    if (!isUnsaved && !this.hasDraft) return
    this.hasDraft = isUnsaved
    this.keeping++
    attempt(
      (isUnsaved ? call('drafts.put', { path, text, base }) : call('drafts.drop', { path })).then(() => this.keeping--),
    )
  }

  destroy(): void {
    clearTimeout(this.settling?.timer)
    this.turn++
    this.view.destroy()
  }

  private async write(): Promise<void> {
    const { path, text } = this
    if (text === this.base.text) return
    const outcome = await call('files.save', { path, text, stamp: this.base.stamp })
    if ('review' in outcome) return void (await review(outcome.review, () => attempt(this.refresh())))
    const file = 'saved' in outcome ? outcome.saved : outcome.movedOn
    // Whatever was typed meanwhile stays unsaved, on top of what was saved.
    if (file.text === text) this.rebase(file)
    this.take(file)
  }

  private take(file: OpenedFile): void {
    const isClean = this.view.state.doc.eq(this.baseDoc)
    // A file that is gone, or has the same words, has nothing to merge.
    const isHarmless = !file.exists || file.text === this.base.text || file.text === this.text
    if (file.stamp !== this.base.stamp && (isClean || isHarmless)) {
      this.rebase(file)
      if (isClean) this.replace(file.text)
    }
    this.store.setState({ file, hasConflict: file.stamp !== this.base.stamp })
    this.settle()
  }

  private rebase({ text, stamp }: OpenedFile): void {
    this.base = { text, stamp }
    this.baseDoc = docOf(text)
    this.store.setState({ hasConflict: false })
  }

  /** Runs at each keystroke, so it must not look at the whole text. */
  private changed(): void {
    if (!this.store.getState().isUnsaved) this.store.setState({ isUnsaved: true })
    const since = this.settling?.since ?? Date.now()
    clearTimeout(this.settling?.timer)
    const wait = Math.min(SETTLE_MILLISECONDS, since + MAX_UNKEPT_MILLISECONDS - Date.now())
    this.settling = { since, timer: window.setTimeout(() => this.settle(), wait) }
  }
}
