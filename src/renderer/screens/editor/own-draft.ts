import { createStore } from 'zustand'
import type { Draft } from '../../../shared/editor'
import type { DraftStore } from '../../state/draft-store'

export type Unsaved = Pick<Draft, 'text' | 'base'>

/**
 * One buffer's draft. It is written only under an id of its own, so no window can overwrite another's. A draft that
 * the buffer was opened from serves until the text changes, and is dropped then unless its writer has changed it too.
 */
export class OwnDraft {
  /** The file's drafts that hold other texts. */
  readonly others = createStore<Draft[]>(() => [])
  id = newId()
  private revision = 0
  /** What the buffer last asked to have kept. */
  private wanted?: Unsaved
  /** The draft that is known to hold the buffer's text. */
  private written?: Draft
  private inherited: Draft[] = []
  /** Also after a write that failed, since one that got no answer may yet arrive. */
  private mayExist = false
  private queue: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly store: DraftStore,
    private readonly path: string,
  ) {}

  get isKept(): boolean {
    return !this.wanted || holds(this.written, this.wanted)
  }

  /** The buffer goes on from this draft. */
  inherit(draft: Draft): void {
    this.absorb(draft)
    this.written = draft
  }

  /** This draft is no longer offered, and goes when the buffer's own is next written or dropped. */
  absorb(draft: Draft): void {
    this.inherited.push(draft)
  }

  /** Without a text, it drops the draft. A write that fails shows in the store's `unwritten`. */
  keep(wanted: Unsaved | undefined): Promise<void> {
    this.wanted = wanted
    return this.inTurn(() => this.write())
  }

  /** Leaves this text among the other drafts, and goes on under a new id. */
  setAside(unsaved: Unsaved): Promise<void> {
    const draft = { ...this.next(unsaved), isSetAside: true }
    const inherited = this.inherited.splice(0)
    this.id = newId()
    this.wanted = this.written = undefined
    this.mayExist = false
    this.others.setState((others) => [draft, ...others], true)
    return this.inTurn(async () => {
      if (await this.store.put(draft)) await Promise.all(inherited.map((each) => this.store.drop(each)))
    })
  }

  /** Adds a text that is not the buffer's to the other drafts. */
  async keepApart(unsaved: Unsaved): Promise<void> {
    if (this.others.getState().some(({ text }) => text === unsaved.text)) return
    const draft = { ...this.next(unsaved), id: newId(), isSetAside: true }
    this.others.setState((others) => [draft, ...others], true)
    await this.inTurn(() => this.store.put(draft))
  }

  /** For a page that is closing, and cannot wait for an answer. */
  keepInBrowser(): void {
    if (this.wanted && !this.isKept) this.store.keepInBrowser(this.next(this.wanted))
  }

  /**
   * Sees what other windows have done. If the draft is gone, the next `keep` writes it again; otherwise it is returned.
   * Drafts that hold only the saved text are absorbed.
   */
  look(savedText: string | undefined): Promise<Draft | undefined> {
    return this.inTurn(async () => {
      const drafts = await this.store.list(this.path)
      const { written } = this
      this.written = written && drafts.find((draft) => draft.id === written.id && holds(draft, written))
      const isInherited = (draft: Draft): boolean =>
        this.inherited.some(({ id, text }) => id === draft.id && text === draft.text)
      const others = drafts.filter((draft) => draft.id !== this.id && !isInherited(draft))
      for (const draft of others) if (draft.text === savedText) this.absorb(draft)
      this.others.setState(
        others.filter(({ text }) => text !== savedText),
        true,
      )
      return this.written
    })
  }

  private async write(): Promise<void> {
    const { wanted, path, id } = this
    if (wanted && holds(this.written, wanted)) return
    const inherited = [...this.inherited]
    this.written = undefined
    if (wanted) {
      const draft = this.next(wanted)
      this.mayExist = true
      const isWritten = await this.store.put(draft)
      // It may have been set aside meanwhile.
      if (!isWritten || id !== this.id) return
      this.written = draft
    } else if (this.mayExist) {
      await this.store.drop({ path, id })
      this.mayExist = false
    }
    for (const draft of inherited) await this.store.drop(draft)
    this.inherited = this.inherited.filter((draft) => !inherited.includes(draft))
  }

  private next({ text, base }: Unsaved): Draft {
    return { path: this.path, text, base, id: this.id, revision: ++this.revision, time: new Date().toISOString() }
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work)
    this.queue = result.catch(() => undefined)
    return result
  }
}

function newId(): string {
  return Math.random().toString(36).slice(2) + Date.now().toString(36)
}

function holds(draft: Draft | undefined, { text, base }: Unsaved): boolean {
  return draft !== undefined && !draft.isSetAside && draft.text === text && draft.base.stamp === base.stamp
}
