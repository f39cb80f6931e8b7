import { z } from 'zod'
import type { ShareCandidate } from '../../core'
import type { Review } from '../editor'
import type { FindingGroup } from '../findings'
import { agents, call, id, path, text } from './call'

/** A group, or only its findings in one project, or only one of them. */
const selection = z.strictObject({ group: id, project: path.optional(), key: z.string().max(10_000).optional() })
/** A project or the personal files, and a folder of it if not the top. */
const place = z.strictObject({ project: path, folder: path.optional() })
const words = z.string().max(100_000)

export const findingCalls = {
  'findings.list': call(
    z.strictObject({ project: path.optional(), dismissed: z.boolean().optional(), perGroup: z.int().min(1).max(1000) }),
  ).returns<FindingGroup[]>(),
  'findings.dismiss': call(selection.extend({ dismissed: z.boolean() })).returns<void>(),
  'findings.planFix': call(
    selection.extend({ means: z.enum(['files', 'project-setting', 'personal-setting']) }),
  ).returns<Review>(),

  /** The likeliest source first. */
  'share.candidates': call(place).returns<ShareCandidate[]>(),
  /** `merged` are the files that the user has merged into `text`, the source's new text. `base` is the text that it had. */
  'share.plan': call(
    place.extend({ source: path, agents, merged: z.array(z.strictObject({ path, text })).max(100), base: text, text }),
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
  'files.planConvert': call(z.strictObject({ path })).returns<Review>(),
}
