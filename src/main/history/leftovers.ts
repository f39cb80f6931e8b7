import { groupBy, secretsIn, SourceFile } from '../../core'
import type { Forgotten } from './erase'
import { unlessDamage } from './git/damage'
import type { GitStore } from './git/git-store'
import { blobIdOf, type VersionRecord } from './versions'

/** What forgetting a file does not reach. */
export interface Leftovers {
  /** The other paths whose histories hold one of its versions byte for byte, or one of its credentials. */
  alsoIn: string[]
  /** Whether a text, such as a draft, does the same. */
  isIn(text: string): boolean
}

/** It reads what is to be forgotten, so call it first. */
export async function leftoversOf(stores: readonly GitStore[], { entries, former }: Forgotten): Promise<Leftovers> {
  const isForgotten = ({ path, time }: VersionRecord): boolean =>
    entries.includes(path) || time <= (former.get(path) ?? '')
  const blobs = new Set<string | undefined>()
  const secrets = new Set<string>()
  const others: { store: GitStore; path: string; blob: string }[] = []
  for (const store of stores) {
    for await (const { data } of store.commits<VersionRecord>()) {
      const { path, state, blob } = data
      if (state !== 'file' || !blob) continue
      if (!isForgotten(data)) others.push({ store, path, blob })
      else if (!blobs.has(blob)) {
        const file = await fileOf(store, blob)
        // That another file was blank too gives nothing away.
        if (file?.text.trim() !== '') blobs.add(blob)
        if (file) for (const { from, to } of secretsIn(file)) secrets.add(file.text.slice(from, to))
      }
    }
  }

  const hasSecret = (text = ''): boolean => [...secrets].some((secret) => text.includes(secret))
  const alsoIn: string[] = []
  for (const [path, versions] of groupBy(others, (other) => other.path)) {
    for (const { store, blob } of versions) {
      if (!blobs.has(blob) && !(secrets.size > 0 && hasSecret((await fileOf(store, blob))?.text))) continue
      alsoIn.push(path)
      break
    }
  }
  return {
    alsoIn: alsoIn.sort(),
    isIn: (text) => hasSecret(text) || blobs.has(blobIdOf({ kind: 'file', bytes: Buffer.from(text) })),
  }
}

async function fileOf(store: GitStore, blob: string): Promise<SourceFile | undefined> {
  const bytes = await store.readBlob(blob).catch(unlessDamage)
  return bytes && new SourceFile('', '', blob, bytes)
}
