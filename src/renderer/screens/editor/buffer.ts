import { Text } from '@codemirror/state'
import type { EditorView } from '@codemirror/view'
import { createStore } from 'zustand'
import type { Draft, OpenedFile, Review } from '../../../shared/editor'
import type { Client } from '../../state/client'
import type { DraftStore } from '../../state/draft-store'
import { changeTo } from './code/change-to'
import { OwnDraft } from './own-draft'

const SETTLE_MILLISECONDS = 250
// Someone who never pauses still gets a draft.
const MAX_UNKEPT_MILLISECONDS = 2000
const SLOW_SAVE_MILLISECONDS = 3000

export interface BufferState {
  /** The file as it was last seen on the disk. */
  file: OpenedFile
  /** The text once typing has paused. */
  text: string
  isUnsaved: boolean
  /** The file has changed on the disk under unsaved text. */
  hasConflict: boolean
  isSaveSlow?: boolean
}

/** All that a buffer uses of the page around it. */
export interface BufferHost {
  call: Client['call']
  drafts: DraftStore
  /** `id` is that of the change in history. */
  onSaved?: (path: string, text: string, id: string) => void
  createView: (path: string, doc: Text, onChange: () => void, onBlur: () => void) => EditorView
  /** Shows a save that needs the user's word. */
  review: (planned: Review, onApplied: (id?: string) => void) => unknown
  markUnsaved: (path: string, isUnsaved: boolean) => void
  /** For work that nothing waits for. */
  onFailure: (error: Error) => void
}

const docOf = (text: string): Text => Text.of(text.split('\n'))

/** One open file: its editor, its draft, and how it stands to the disk. */
export class Buffer {
  readonly view: EditorView
  readonly store
  readonly draft: OwnDraft
  /** What the text began from. It stays while the file is gone, for a merge when that comes back. */
  base: Draft['base']
  isClosed = false
  private baseDoc: Text
  /** Set from a keystroke until typing has paused. */
  private settling?: { timer: ReturnType<typeof setTimeout>; since: number }
  /** The disk no longer has the base, so the text is unsaved even where it equals that. */
  private isStranded: boolean
  /** Goes up with each read and save, so that a read which one of them has overtaken is dropped. */
  private turn = 0
  private saving?: Promise<void>

  constructor(
    private readonly host: BufferHost,
    file: OpenedFile,
    draft?: Draft,
  ) {
    const text = draft?.text ?? file.text
    this.base = draft?.base ?? { text: file.text, stamp: file.stamp, form: file.form }
    this.baseDoc = docOf(this.base.text)
    this.isStranded = draft !== undefined
    this.draft = new OwnDraft(host.drafts, file.path)
    if (draft) this.draft.inherit(draft)
    this.store = createStore<BufferState>(() => ({
      file,
      text,
      isUnsaved: text !== this.base.text,
      hasConflict: false,
    }))
    this.view = host.createView(
      file.path,
      docOf(text),
      () => this.changed(),
      // What the user goes on to click must not be about the text of a moment ago.
      () => this.settling && this.settle(),
    )
    this.take(file)
  }

  get path(): string {
    return this.store.getState().file.path
  }

  get text(): string {
    return this.view.state.doc.toString()
  }

  get isUnsaved(): boolean {
    return this.isStranded || !this.view.state.doc.eq(this.baseDoc)
  }

  /** Whether the text would survive the window being closed now. */
  get isKept(): boolean {
    return this.draft.isKept && !this.settling
  }

  /** Changes only the part that differs, so that the cursor stays put. It can be undone. */
  replace(next: string): void {
    this.view.dispatch({ changes: changeTo(this.text, next) })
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

  /** Shows the disk's text. The unsaved one stays among the file's other drafts. */
  takeDisk(): void {
    this.setAside()
    this.resolve(this.store.getState().file.text)
  }

  /** Goes on from another draft of the file. */
  switchTo(draft: Draft): void {
    this.setAside()
    this.draft.inherit(draft)
    this.rebase(draft.base)
    this.isStranded = true
    this.replace(draft.text)
    this.take(this.store.getState().file)
    this.lookAtDrafts().catch(this.host.onFailure)
  }

  /** Catches up with what other windows have done to the file's drafts. */
  async lookAtDrafts(): Promise<void> {
    const { file } = this.store.getState()
    const stored = await this.draft.look(file.exists && !file.notKept ? file.text : undefined)
    // A base that was scrubbed when its history was forgotten must not be written again.
    const isScrubbed = stored?.base.text === '' && stored.base.stamp === this.base.stamp
    if (isScrubbed && this.isStranded) this.base = stored.base
    this.settle()
  }

  /** Stores the draft now. */
  settle(): void {
    // A late reply must not bring back a draft that the user has thrown away.
    if (this.isClosed) return
    clearTimeout(this.settling?.timer)
    this.settling = undefined
    const { path, text, base, isUnsaved } = this
    this.store.setState({ text, isUnsaved })
    this.host.markUnsaved(path, isUnsaved)
    this.draft.keep(isUnsaved ? { text, base } : undefined).catch(this.host.onFailure)
  }

  close(): void {
    this.isClosed = true
    clearTimeout(this.settling?.timer)
    this.turn++
    this.view.destroy()
  }

  private setAside(): void {
    if (this.isUnsaved) this.draft.setAside({ text: this.text, base: this.base }).catch(this.host.onFailure)
  }

  private async write(): Promise<void> {
    const { path, text, base } = this
    if (!this.isUnsaved) return
    const seen = this.store.getState().file
    const timer = setTimeout(() => this.store.setState({ isSaveSlow: true }), SLOW_SAVE_MILLISECONDS)
    const outcome = await this.host
      .call('files.save', { path, text, stamp: seen.exists ? base.stamp : seen.stamp, form: base.form })
      .finally(() => {
        clearTimeout(timer)
        this.store.setState({ isSaveSlow: false })
      })
    if ('review' in outcome) {
      this.host.review(outcome.review, (id) => {
        if (id) this.host.onSaved?.(path, text, id)
        this.refresh().catch(this.host.onFailure)
      })
      return
    }
    if ('saved' in outcome && outcome.id) this.host.onSaved?.(path, text, outcome.id)
    const file = 'saved' in outcome ? outcome.saved : outcome.movedOn
    // Whatever was typed meanwhile stays unsaved, on top of what was saved.
    if (file.text === text) this.rebase(file)
    this.take(file)
  }

  private take(file: OpenedFile): void {
    const { file: shown, hasConflict } = this.store.getState()
    // A text that history lacks would be gone for good, on either side of a conflict.
    if (hasConflict && shown.notKept && ![file.text, this.text].includes(shown.text))
      this.draft.keepApart({ text: shown.text, base: this.base }).catch(this.host.onFailure)
    const follows = !this.isUnsaved && !(shown.exists && shown.notKept)
    const hasSameWords = file.exists && (file.text === this.base.text || file.text === this.text)
    if (follows || hasSameWords || file.stamp === this.base.stamp) {
      this.rebase(file)
      if (follows && file.text !== this.text) this.replace(file.text)
    } else this.isStranded = true
    this.store.setState({ file, hasConflict: file.exists && this.isStranded })
    this.settle()
  }

  private rebase({ text, stamp, form = this.base.form }: Draft['base']): void {
    this.base = { text, stamp, form }
    this.baseDoc = docOf(text)
    this.isStranded = false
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
