// Where a file is now, after Foreword has renamed or moved it.
import { formerNameOf } from './former-names'
import type { GitStore } from './git/git-store'
import { walkJournal } from './journal'
import type { VersionRecord } from './versions'

/** A page that is further behind than this is not worth a longer wait. */
const MAX_ENTRIES = 2000

/** Follows one move after another, undone ones too, to a file that is there. */
export async function laterName(
  store: GitStore,
  from: string,
  isThere: (path: string) => boolean,
): Promise<string | undefined> {
  const seen = new Set([from])
  for (const at of seen) {
    const next = await nextName(store, at)
    if (next === undefined || seen.has(next)) return undefined
    if (isThere(next)) return next
    seen.add(next)
  }
}

/** Where the last change at that path took the file, if it was a move. */
async function nextName(store: GitStore, from: string): Promise<string | undefined> {
  let entries = 0
  for await (const { data } of walkJournal(store)) {
    if (++entries > MAX_ENTRIES) return undefined
    const own = data.versions.find(({ path }) => path === from)
    if (!own) continue
    if (data.kind !== 'saved' || own.state === 'file') return undefined
    for (const { path, version, state } of data.versions) {
      if (state !== 'file' || !(await store.has(version))) continue
      if ((await formerNameOf(store, await store.readCommit<VersionRecord>(version)))?.path === from) return path
    }
    return undefined
  }
}
