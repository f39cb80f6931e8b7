// A note says what is being forgotten until all of it is gone. After a kill, the next holder of the lock finishes.
import { existsSync } from 'node:fs'
import fs from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import { freshFiles, statOf } from '../platform/entries'
import { erase, type Forgotten } from './erase'
import { ifSound, unlessDamage } from './git/damage'
import type { GitStore } from './git/git-store'
import type { Seen } from './seen'

const schema = z.object({
  format: z.literal(1),
  entries: z.array(z.string()),
  former: z.array(z.tuple([z.string(), z.string()])),
})

interface Stores {
  dataFolder: string
  store: GitStore
  seen: Seen
  withCopies(): Promise<GitStore[]>
  tell(text: string): void
}

export function forgettingNoteOf({ dataFolder }: Stores): string {
  return path.join(dataFolder, 'forgetting.json')
}

export async function forget(stores: Stores, forgotten: Forgotten): Promise<void> {
  const note = { format: 1, entries: forgotten.entries, former: [...forgotten.former] }
  await stores.store.folder.put(forgettingNoteOf(stores), JSON.stringify(note), 0o600)
  await carryOut(stores, forgotten)
}

export async function finishForgetting(stores: Stores): Promise<void> {
  const file = forgettingNoteOf(stores)
  if (!existsSync(file)) return
  const text = await fs.readFile(file, 'utf8')
  const note = ifSound(() => schema.parse(JSON.parse(text)))
  if (!note) {
    await stores.store.folder.remove([file])
    return stores.tell('Forgetting a file was interrupted, and the note of which file is damaged. Forget it again.')
  }
  await carryOut(stores, { entries: note.entries, former: new Map(note.former) })
  stores.tell(`Forgetting ${note.entries[0]} was interrupted, and has now been finished.`)
}

async function carryOut(stores: Stores, forgotten: Forgotten): Promise<void> {
  const { entries, former } = forgotten
  for (const store of await stores.withCopies()) {
    await erase(store, forgotten).catch((error: unknown) => {
      if (store === stores.store) throw error
      // A copy that can take no write would otherwise stop every save.
      unlessDamage(error)
      stores.tell(`${store.folder.path} is too damaged to forget a file in. Delete that folder to be rid of it.`)
    })
  }
  await stores.seen.drop([...entries, ...[...former.keys()].filter((entry) => !statOf(freshFiles(), entry))])
  // A file that is still at a former name may have lost its last version, so it must be read again.
  const remaining = [...former.keys()].filter((entry) => stores.seen.entries.has(entry))
  await stores.seen.note(
    new Map(remaining.map((entry) => [entry, { ...stores.seen.entries.get(entry), stamp: undefined }])),
  )
  await stores.store.folder.remove([forgettingNoteOf(stores)])
}
