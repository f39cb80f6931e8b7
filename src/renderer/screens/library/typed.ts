// What has been typed in a merge or a new section, and is in no file yet. It is kept among the editor's drafts.
import { create } from 'zustand'
import type { CopyAt } from '../../../core'
import type { Draft } from '../../../shared/editor'
import { on } from '../../state/api'
import { attempt } from '../../state/app'
import { LIBRARY_DRAFT } from '../../state/draft-store'
import { drafts } from '../../state/tabs'

const MERGE = `${LIBRARY_DRAFT}merge:`

/** By key. The `stamp` of a merge is that of the conflict which it was written for, and of a new section its name. */
export const useTyped = create<Record<string, Draft | undefined>>(() => ({}))

export const mergeKey = ({ section, path, project }: CopyAt): string =>
  MERGE + JSON.stringify({ section, path, project })

export const mergedCopyOf = (key: string): CopyAt | undefined =>
  key.startsWith(MERGE) ? (JSON.parse(key.slice(MERGE.length)) as CopyAt) : undefined

/** `personal` is the name of personal rules, or empty for a shared section. */
export const newSectionKey = (personal: string): string => `${LIBRARY_DRAFT}new:${personal}`

let queue: Promise<unknown> = Promise.resolve()
let edits = 0
const waiting = new Set<Draft>()

function inTurn(work: () => Promise<unknown>): Promise<unknown> {
  const result = queue.then(work)
  queue = result.catch(() => undefined)
  return result
}

/** Without `typed`, it forgets the text. */
export function keepTyped(path: string, typed?: { text: string; stamp: string }): void {
  const old = useTyped.getState()[path]
  const draft = typed && {
    path,
    text: typed.text,
    base: { text: '', stamp: typed.stamp },
    // Windows share the draft, so that each shows what was typed last.
    id: old?.id ?? Math.random().toString(36).slice(2),
    revision: Math.max(Date.now(), (old?.revision ?? 0) + 1),
    time: new Date().toISOString(),
  }
  edits++
  useTyped.setState({ [path]: draft })
  if (draft) waiting.add(draft)
  attempt(
    inTurn(async () => {
      if (!draft) return old && drafts.drop(old)
      if (useTyped.getState()[path] === draft) await drafts.put(draft)
      waiting.delete(draft)
    }),
  )
}

/** Spares what another window has typed since the review began. */
export function forgetApplied(path: string, text: string): void {
  if (useTyped.getState()[path]?.text === text) keepTyped(path)
}

function load(): void {
  const before = edits
  // Without an answer, what is shown stays.
  inTurn(async () => {
    const own = (await drafts.list()).filter(({ path }) => path.startsWith(LIBRARY_DRAFT))
    if (edits === before) useTyped.setState(Object.fromEntries(own.reverse().map((each) => [each.path, each])), true)
  }).catch(() => undefined)
}

load()
on('drafts.changed', ({ path }) => {
  if (path.startsWith(LIBRARY_DRAFT) && waiting.size === 0) load()
})
// The windows of another Foreword on the same data folder send no events here.
addEventListener('focus', load)
addEventListener('beforeunload', () => waiting.forEach((draft) => drafts.keepInBrowser(draft)))
