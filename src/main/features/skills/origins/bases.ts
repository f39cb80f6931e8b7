// Finds the installed version of a skill in history, when the cache has none.
import path from 'node:path'
import { asHashed, InputError, type Bundle } from '../../../../core'
import type { History } from '../../../history/history'

const MAX_VERSIONS_OF_FILE = 50

/** Plays a folder's history forward, until its files have this hash. */
export async function baseInHistory(history: History, folder: string, hash: string): Promise<Bundle | undefined> {
  const { seen } = history.historyStore
  await seen.refresh()
  const versions = []
  for (const at of seen.under(folder)) {
    const { items } = await history.timeline(at, { limit: Infinity })
    versions.push(
      ...items
        .reverse()
        .slice(0, MAX_VERSIONS_OF_FILE)
        .map((version) => ({ ...version, at })),
    )
  }
  const bundle: Bundle = new Map()
  for (const { at, version } of versions.sort((a, b) => a.time.localeCompare(b.time))) {
    const name = path.relative(folder, at).replaceAll(path.sep, '/')
    const found = await history.read(at, version).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error
    })
    if (!found || found.contents.kind === 'absent') bundle.delete(name)
    else bundle.set(name, found.contents)
    const base = asHashed(bundle, hash)
    if (base) return base
  }
  return undefined
}
