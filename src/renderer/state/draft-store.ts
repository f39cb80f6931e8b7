import { createStore } from 'zustand'
import type { Draft } from '../../shared/editor'
import type { Client } from './client'

const PREFIX = 'draft:'
const PATIENCE_MILLISECONDS = 5000

/** Begins the `path` of a draft that is typed on the Library screen, and is of no one file. */
export const LIBRARY_DRAFT = 'library:'

/** A draft that is not on the disk. */
export interface Unwritten {
  draft: Draft
  cause: string
  isInBrowser: boolean
}

/** The drafts on the disk, and those that this page and the browser hold because they could not be written there. */
export class DraftStore {
  readonly unwritten = createStore<Unwritten[]>(() => [])

  constructor(
    private readonly call: Client['call'],
    private readonly browser: Storage | undefined,
  ) {}

  /** Those of one file, or all. Newest first. */
  async list(path?: string): Promise<Draft[]> {
    const written = await inTime(path ? this.call('drafts.of', { path }) : this.call('drafts.list', null))
    return this.withWaiting(written, path)
  }

  /** Adds those that are not on the disk, in place of their earlier revisions. */
  withWaiting(written: readonly Draft[] = [], path?: string): Draft[] {
    const all = [...written, ...this.inBrowser(), ...this.unwritten.getState().map(({ draft }) => draft)]
    const wanted = all.filter((draft) => path === undefined || draft.path === path)
    wanted.sort((a, b) => (a.revision ?? 0) - (b.revision ?? 0))
    const latest = new Map(wanted.map((draft) => [draft.id ?? draft.path, draft]))
    return [...latest.values()].sort((a, b) => (b.time ?? '').localeCompare(a.time ?? ''))
  }

  /** Returns whether it reached the disk. */
  async put(draft: Draft): Promise<boolean> {
    try {
      await inTime(this.call('drafts.put', draft))
      this.release(draft, (other) => (other.revision ?? 0) <= (draft.revision ?? 0))
      return true
    } catch (error) {
      const entry = { draft, cause: (error as Error).message, isInBrowser: this.keepInBrowser(draft) }
      this.unwritten.setState((all) => [...all.filter((other) => other.draft.id !== draft.id), entry], true)
      return false
    }
  }

  /** Given a text, it spares a draft that has since come to hold another. */
  async drop({ path, id, text }: Pick<Draft, 'path' | 'id'> & { text?: string }): Promise<void> {
    this.release({ id }, (other) => text === undefined || other.text === text)
    await inTime(this.call('drafts.drop', { path, id, text }))
  }

  /** Tries again to write all that wait. */
  async flush(): Promise<void> {
    await Promise.all(this.withWaiting().map((draft) => this.put(draft)))
  }

  /** Returns whether there was room. */
  keepInBrowser(draft: Draft): boolean {
    try {
      this.browser?.setItem(PREFIX + draft.id, JSON.stringify(draft))
      return this.browser !== undefined
    } catch {
      return false
    }
  }

  /** Lets go of the copies here of one draft. */
  release({ id }: Pick<Draft, 'id'>, isDone: (copy: Draft) => boolean = () => true): void {
    const copy = this.read(PREFIX + id)
    if (copy && isDone(copy)) this.browser?.removeItem(PREFIX + id)
    this.unwritten.setState((all) => all.filter(({ draft }) => draft.id !== id || !isDone(draft)), true)
  }

  private inBrowser(): Draft[] {
    const keys = Array.from({ length: this.browser?.length ?? 0 }, (_, index) => this.browser?.key(index) ?? '')
    return keys.filter((key) => key.startsWith(PREFIX)).flatMap((key) => this.read(key) ?? [])
  }

  private read(key: string): Draft | undefined {
    try {
      return (JSON.parse(this.browser?.getItem(key) ?? 'null') as Draft | null) ?? undefined
    } catch {
      return undefined
    }
  }
}

function inTime<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('Foreword does not answer.')), PATIENCE_MILLISECONDS)
    void work.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
