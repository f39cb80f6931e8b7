import { Text } from '@codemirror/state'
import type { EditorView } from '@codemirror/view'
import { createStore } from 'zustand'
import type { Draft, OpenedFile, Review } from '../../../shared/editor'
import type { Client } from '../../state/client'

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

/** All that a buffer uses of the page around it. */
export interface BufferHost {
  call: Client['call']
  createView: (path: string, doc: Text, onChange: () => void) => EditorView
  /** Shows a save that needs the user's word. */
  review: (planned: Review, onApplied: () => void) => unknown
  markUnsaved: (path: string, isUnsaved: boolean) => void
  /** For work that nothing waits for. */
  onFailure: (error: Error) => void
}

const docOf = (text: string): Text => Text.of(text.split('\n'))

/** One open file: its editor, its draft, and how it stands to the disk. */
export class Buffer {
  readonly view: EditorView
  readonly store
  /** What the text began from. */
  base: Draft['base']
  isClosed = false
  private baseDoc: Text
  /** Set from a keystroke until typing has paused. */
  private settling?: { timer: ReturnType<typeof setTimeout>; since: number }
  private hasDraft: boolean
  private pendingDraftWrites = 0
  private hasDraftFailed = false
  /** Goes up with each read and save, so that a read which one of them has overtaken is dropped. */
  private turn = 0
  private saving?: Promise<void>

  constructor(
    private readonly host: BufferHost,
    file: OpenedFile,
    draft?: Draft,
  ) {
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
    this.view = host.createView(file.path, docOf(text), () => this.changed())
    this.take(file)
  }

  get path(): string {
    return this.store.getState().file.path
  }

  get text(): string {
    return this.view.state.doc.toString()
  }

  /** Whether the text would survive the window being closed now. */
  get isKept(): boolean {
    return this.pendingDraftWrites === 0 && !this.hasDraftFailed && !this.settling
  }

  /** Changes only the part that differs, so that the cursor stays put. It can be undone. */
  replace(next: string): void {
    const old = this.text
    // The lengths of the equal parts at either end.
    let start = 0
    let end = 0
    while (start < old.length && old[start] === next[start]) start++
    while (end < Math.min(old.length, next.length) - start && old.at(-end - 1) === next.at(-end - 1)) end++
    this.view.dispatch({ changes: { from: start, to: old.length - end, insert: next.slice(start, next.length - end) } })
  }

  async refresh(): Promise<void> {
    await this.saving?.catch(() => undefined)
    const turn = ++this.turn
    const file = await this.host.call('files.open', { path: this.path })
    if (turn === this.turn) this.take(file)
  }

  save(): Promise<void> {
    const earlier = this.saving?.catch(() => undefined)
    this.turn++
    this.saving = Promise.resolve(earlier).then(() => this.write())
    return this.saving
  }

  /** Ends a conflict: the text now stands on what is on the disk. */
  resolve(text: string): void {
    this.rebase(this.store.getState().file)
    this.replace(text)
    this.settle()
  }

  /** Stores the draft now. */
  settle(): void {
    // A late reply must not bring back a draft that the user has thrown away.
    if (this.isClosed) return
    clearTimeout(this.settling?.timer)
    this.settling = undefined
    const { path, text, base } = this
    const isUnsaved = text !== base.text
    this.store.setState({ text, isUnsaved })
    this.host.markUnsaved(path, isUnsaved)
    if (isUnsaved || this.hasDraft || this.hasDraftFailed)
      void this.writeDraft(isUnsaved ? { path, text, base } : undefined)
  }

  close(): void {
    this.isClosed = true
    clearTimeout(this.settling?.timer)
    this.turn++
    this.view.destroy()
  }

  private async writeDraft(draft: Draft | undefined): Promise<void> {
    this.hasDraft = draft !== undefined
    this.pendingDraftWrites++
    try {
      if (draft) await this.host.call('drafts.put', draft)
      else await this.host.call('drafts.drop', { path: this.path })
      this.hasDraftFailed = false
    } catch (error) {
      this.hasDraftFailed = true
      this.host.onFailure(error as Error)
    } finally {
      this.pendingDraftWrites--
    }
  }

  private async write(): Promise<void> {
    const { path, text } = this
    if (text === this.base.text) return
    const outcome = await this.host.call('files.save', { path, text, stamp: this.base.stamp })
    if ('review' in outcome) {
      this.host.review(outcome.review, () => void this.refresh().catch(this.host.onFailure))
      return
    }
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
    this.settling = { since, timer: setTimeout(() => this.settle(), wait) }
  }
}
