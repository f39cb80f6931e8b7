import { createHash } from 'node:crypto'
import { readdir } from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import type { Handlers } from '../../../shared/api'
import type { draftCalls } from '../../../shared/calls/editor'
import { JsonStore } from '../../platform/json-store'

const schema = z.looseObject({
  draft: z
    .object({ path: z.string(), text: z.string(), base: z.object({ text: z.string(), stamp: z.string() }) })
    .optional(),
})

/** Unsaved text, in one file each. */
export function draftHandlers(dataFolder: string, tell: (text: string) => void): Handlers<keyof typeof draftCalls> {
  const folder = path.join(dataFolder, 'drafts')
  // One store for each file, so that its writes stay in order.
  const stores = new Map<string, JsonStore<z.infer<typeof schema>>>()
  function storeNamed(name: string): JsonStore<z.infer<typeof schema>> {
    const store = stores.get(name) ?? new JsonStore(path.join(folder, name), 1, schema, tell)
    stores.set(name, store)
    return store
  }
  const nameFor = (file: string): string => `${createHash('sha1').update(file).digest('hex')}.json`

  return {
    async 'drafts.list'() {
      const names = (await readdir(folder).catch(() => [])).filter((name) => name.endsWith('.json'))
      const stored = await Promise.all(names.map((name) => storeNamed(name).read()))
      return stored.flatMap(({ draft }) => draft ?? [])
    },
    'drafts.put': async (draft) => void (await storeNamed(nameFor(draft.path)).update(() => ({ draft }))),
    'drafts.drop': (draft) => storeNamed(nameFor(draft.path)).remove(),
  }
}
