import { createHash } from 'node:crypto'
import { readdir } from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import { code, InputError, spelledPath } from '../../../core'
import type { AppEvent, Handlers } from '../../../shared/api'
import type { draftCalls } from '../../../shared/calls/editor'
import type { Draft } from '../../../shared/editor'
import { freshFiles } from '../../platform/entries'
import { JsonStore } from '../../platform/json-store'

const form = z.object({ hasMark: z.boolean(), isCrlf: z.boolean() })
const schema = z.looseObject({
  draft: z
    .object({
      path: z.string(),
      text: z.string(),
      base: z.object({ text: z.string(), stamp: z.string(), form: form.optional() }),
      id: z.string().optional(),
      revision: z.number().optional(),
      time: z.string().optional(),
      isSetAside: z.boolean().optional(),
    })
    .optional(),
})

type Key = Pick<Draft, 'path' | 'id'>

const hash = (text: string): string => createHash('sha1').update(text).digest('hex')
const nameOf = (key: Key): string => `${hash(key.path)}${key.id === undefined ? '' : `-${hash(key.id)}`}.json`

/** Unsaved texts, in one file each. */
export class Drafts {
  private readonly folder: string
  // One store for each file, so that its writes stay in order.
  private readonly stores = new Map<string, JsonStore<z.infer<typeof schema>>>()

  constructor(
    dataFolder: string,
    private readonly tell: (text: string) => void,
    private readonly emit: (event: AppEvent) => void,
  ) {
    this.folder = path.join(dataFolder, 'drafts')
  }

  /** Those of one file, or all. Newest first. */
  async list(file?: string): Promise<Draft[]> {
    const start = file === undefined ? '' : hash(file)
    const names = await readdir(this.folder).catch(() => [])
    const wanted = names.filter((name) => name.startsWith(start) && name.endsWith('.json'))
    const stored = await Promise.all(wanted.map((name) => this.storeNamed(name).read()))
    return stored.flatMap(({ draft }) => draft ?? []).sort((a, b) => (b.time ?? '').localeCompare(a.time ?? ''))
  }

  /** The first release took a path as it was typed. Each of its drafts joins the others of the same file. */
  async respell(): Promise<void> {
    const files = freshFiles()
    for (const draft of await this.list()) {
      const spelled = draft.id === undefined ? spelledPath(files, draft.path) : draft.path
      if (spelled === draft.path) continue
      await this.put({ ...draft, path: spelled, id: hash(draft.path) })
      await this.drop(draft)
    }
  }

  async put(draft: Draft): Promise<void> {
    const store = this.storeNamed(nameOf(draft))
    try {
      await store.update((stored) =>
        (stored.draft?.revision ?? 0) > (draft.revision ?? Infinity) ? stored : { draft },
      )
    } catch (error) {
      // The folder is what the user can mend, and the file's name is only a hash.
      throw error instanceof InputError
        ? new InputError(error.message.replace(`${store.file} cannot`, () => `${code(this.folder)} cannot`))
        : error
    }
    this.changed(draft)
  }

  /** Given a text, it spares a draft that has since come to hold another. */
  async drop({ text, ...key }: Key & { text?: string }): Promise<void> {
    await this.storeNamed(nameOf(key)).remove(({ draft }) => text === undefined || draft?.text === text)
    this.changed({ path: key.path })
  }

  /** Empties the copy of the file that a draft began from. The user's own text stays. */
  async scrubBase(key: Key): Promise<void> {
    await this.storeNamed(nameOf(key)).update(({ draft }) => ({
      draft: draft && { ...draft, base: { ...draft.base, text: '' } },
    }))
    this.changed({ path: key.path })
  }

  private changed(key: Key): void {
    this.emit({ name: 'drafts.changed', payload: { path: key.path, writer: key.id } })
  }

  private storeNamed(name: string): JsonStore<z.infer<typeof schema>> {
    const store = this.stores.get(name) ?? new JsonStore(path.join(this.folder, name), 1, schema, this.tell)
    this.stores.set(name, store)
    return store
  }
}

export function draftHandlers(
  dataFolder: string,
  tell: (text: string) => void,
  emit: (event: AppEvent) => void,
): Handlers<keyof typeof draftCalls> {
  const drafts = new Drafts(dataFolder, tell, emit)
  return {
    async 'drafts.list'() {
      // A draft that cannot be moved is still there under its old spelling.
      await drafts.respell().catch(() => undefined)
      return drafts.list()
    },
    'drafts.of': ({ path: file }) => drafts.list(file),
    'drafts.put': (draft) => drafts.put(draft),
    'drafts.drop': (draft) => drafts.drop(draft),
  }
}
