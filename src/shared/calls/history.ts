import { z } from 'zod'
import type { OpenedFile, Review, Shown } from '../editor'
import type { JournalEntry, Page, Remnant, Version } from '../history'
import { call, id, path, text } from './call'

const limit = z.int().min(1).max(5000)
const version = z.strictObject({ path, version: id })

export const historyCalls = {
  'history.timeline': call(z.strictObject({ path, limit })).returns<
    Page<Version> & Pick<OpenedFile, 'notKept' | 'isUnconfirmed'>
  >(),
  'history.journal': call(z.strictObject({ limit })).returns<Page<JournalEntry>>(),
  /** Where Foreword has moved or renamed the file that was at this path, if it has. */
  'history.movedTo': call(z.strictObject({ path })).returns<string | null>(),
  'history.read': call(version).returns<Shown>(),
  /** A file that has changed since the user last looked. There is no `before` if history does not have that text. */
  'history.sinceSeen': call(z.strictObject({ project: path, path })).returns<{ before?: Shown; after: Shown }>(),
  'history.planRestore': call(version).returns<Review>(),
  /** Of that entry in the journal, or of the last change. */
  'history.planUndo': call(z.strictObject({ id: id.optional() })).returns<Review>(),
  /** Returns where the forgotten text is still left. `waiting` are the drafts that only the page has. */
  'history.forget': call(
    z.strictObject({ path, waiting: z.array(z.strictObject({ path, text, baseText: text })).optional() }),
  ).returns<Remnant[]>(),
}
