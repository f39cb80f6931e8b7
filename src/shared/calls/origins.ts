import { z } from 'zod'
import type { Review, Shown } from '../editor'
import type { Offer } from '../skills'
import { agents, call, id, path, text } from './call'

const index = z.number().int().min(0)
const choice = z.union([z.enum(['mine', 'theirs']), z.strictObject({ text })])

/** The first three are the only calls that use the network. They write none of the user's files. */
export const originCalls = {
  /** The skills in a source. `to` is a project, or the personal files. */
  'skills.fetch': call(z.strictObject({ source: path, to: path })).returns<Offer>(),
  /** The newest versions of these skills, or of all that have a source. */
  'skills.fetchUpdates': call(
    z.strictObject({ keys: z.array(z.string().max(5000)).max(500).optional() }),
  ).returns<Offer>(),
  /** The skills that the lock files of these projects name, and that are not there. */
  'skills.fetchMissing': call(z.strictObject({ from: z.array(path).max(5000) })).returns<Offer>(),
  'skills.fetchedFile': call(z.strictObject({ offer: id, index, name: path })).returns<Shown>(),
  'skills.planInstall': call(
    z.strictObject({
      offer: id,
      chosen: z.array(index).min(1).max(5000),
      resolutions: z
        .array(z.strictObject({ path, stamp: z.string().max(5000), choice }))
        .max(5000)
        .optional(),
      agents: agents.optional(),
    }),
  ).returns<Review>(),
}
