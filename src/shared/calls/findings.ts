import { z } from 'zod'
import type { ShareCandidate, Union } from '../../core'
import type { Review } from '../editor'
import type { FindingGroup } from '../findings'
import { agents, call, id, path, text } from './call'

/** A group, or only its findings in one project, or only one of them. */
export const selection = z.strictObject({ group: id, project: path.optional(), key: z.string().max(10_000).optional() })
/** A project or the personal files, and a folder of it if not the top. */
const place = z.strictObject({ project: path, folder: path.optional() })
/** What a file with no byte-order mark is saved as: a name that TextDecoder knows. */
const encoding = z.string().max(100).optional()
const words = z.string().max(100_000)

export const findingCalls = {
  'findings.list': call(
    z.strictObject({ project: path.optional(), dismissed: z.boolean().optional(), perGroup: z.int().min(1).max(1000) }),
  ).returns<FindingGroup[]>(),
  'findings.dismiss': call(selection.extend({ dismissed: z.boolean() })).returns<void>(),
  'findings.planFix': call(
    selection.extend({ means: z.enum(['files', 'project-setting', 'personal-setting']), encoding }),
  ).returns<Review>(),

  /** The likeliest source first. */
  'share.candidates': call(place).returns<ShareCandidate[]>(),
  /** Where a merge starts: `text`, which is the source's, with all that `other` adds. `other` is given back as it would read in the source. */
  'share.union': call(place.extend({ source: path, text, other: path })).returns<Union>(),
  /**
   * `merged` are the files that the user has merged into `text`, the source's new text. `base` is the text that it had.
   * A merged file gives way only if each of its lines is in `text` or in `dropped`.
   */
  'share.plan': call(
    place.extend({
      source: path,
      agents,
      merged: z.array(z.strictObject({ path, text })).max(100),
      base: text,
      text,
      dropped: z.array(text).max(100_000).optional(),
    }),
  ).returns<Review>(),
  'bulk.plan': call(
    z.strictObject({
      projects: z.array(path).min(1).max(10_000),
      edit: z.discriminatedUnion('kind', [
        z.strictObject({ kind: z.literal('add-section'), text: words.regex(/\S/) }),
        z.strictObject({ kind: z.literal('replace'), find: words.min(1), replacement: words }),
      ]),
    }),
  ).returns<Review>(),
  /** Null if a byte-order mark states the file's encoding, so that it can be converted as it is. */
  'files.encodingTrouble': call(z.strictObject({ path })).returns<{
    trouble: 'unmarked' | 'mixed'
    message: string
  } | null>(),
  'files.planConvert': call(z.strictObject({ path, encoding })).returns<Review>(),
}
