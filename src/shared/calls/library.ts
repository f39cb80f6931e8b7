import { z } from 'zod'
import type { NearCopies, SectionConflict, ToCommit } from '../../core'
import type { Review } from '../editor'
import type { LibraryReaders, LibraryTable, PersonalRules } from '../library'
import { call, id, path, text } from './call'

const section = z.string().min(1).max(200)
const projects = z.array(path).max(100_000)
/** As a row names it. Without `project` it is in a personal file. */
const copy = z.strictObject({ section, path, project: path.optional() })
const copies = z.array(copy).min(1).max(100_000)
const nearCopy = z.strictObject({ project: path, path, line: z.int().min(1), stamp: id })

export const libraryCalls = {
  'library.table': call(z.null()).returns<LibraryTable>(),
  'library.personal': call(z.null()).returns<PersonalRules>(),
  /** For the editor's unsaved `text`. Null for a file that is no section of the library. */
  'library.readers': call(z.strictObject({ path, text })).returns<LibraryReaders | null>(),
  /** The texts of any copy whose markers are sound, for a diff as well as a merge. */
  'library.conflict': call(copy).returns<SectionConflict>(),
  'library.nearCopies': call(z.null()).returns<NearCopies[]>(),

  'library.planNew': call(z.strictObject({ name: section, text })).returns<Review>(),
  /** The library gets the text of `source`. Each of `copies` gets markers, and keeps its words. */
  'library.planShare': call(
    z.strictObject({ name: section, source: nearCopy, copies: z.array(nearCopy).max(100_000) }),
  ).returns<Review>(),
  'library.planAdd': call(z.strictObject({ section, projects: projects.min(1) })).returns<Review>(),
  /** Of all sections and all projects, unless some are named. Conflicts are left, and listed in `skipped`. */
  'library.planUpdate': call(
    z.strictObject({ section: section.optional(), projects: projects.optional() }),
  ).returns<Review>(),
  /** Updates the personal files, and puts the rules where an agent lacks them. */
  'library.planPersonal': call(z.null()).returns<Review>(),
  /** `stamp` is that of the conflict. */
  'library.planResolve': call(copy.extend({ text, stamp: id })).returns<Review>(),
  'library.planSendBack': call(copy).returns<Review>(),
  'library.planRemove': call(z.strictObject({ copies })).returns<Review>(),
  /** Takes out the markers, and leaves the text. */
  'library.planDetach': call(z.strictObject({ copies })).returns<Review>(),

  /** The repositories in which any change wrote, or none once it is undone. `id` is what `changes.apply` returned, as are `more`. */
  'changes.toCommit': call(z.strictObject({ id, more: z.array(id).max(100).optional() })).returns<ToCommit[]>(),
}
