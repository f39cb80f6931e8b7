import { z } from 'zod'
import type { MoveOption, Outline, Slimming } from '../../core'
import type { Review } from '../editor'
import { agents, call, id, path, text } from './call'
import { selection } from './findings'

const words = z.string().max(1000)
const file = path.optional()
const destination = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('page') }),
  z.strictObject({ kind: z.literal('folder'), folder: words.regex(/^[^\0]*$/), file }),
  z.strictObject({ kind: z.literal('rule'), name: words, pattern: words, file }),
  z.strictObject({ kind: z.literal('skill'), name: words, description: words, file }),
])
/** The section whose heading is at `line` of the saved file, which must still have that `stamp`. Its text before `fromLine` stays. */
const move = z.strictObject({
  path,
  stamp: id,
  line: z.int().min(1),
  fromLine: z.int().min(1).optional(),
  to: destination,
})
const moves = z.array(move).max(5000)

export const sectionCalls = {
  'sections.outline': call(z.strictObject({ path, text, agents })).returns<Outline>(),
  /** The best first. */
  'sections.options': call(move).returns<MoveOption[]>(),
  /** What these moves do to a selection of cuts. Without any, some are proposed. */
  'sections.slimming': call(selection.extend({ moves: moves.optional() })).returns<Slimming>(),
  'sections.planMove': call(z.strictObject({ moves: moves.min(1) })).returns<Review>(),
}
