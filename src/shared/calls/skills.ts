import { z } from 'zod'
import type { SkillDetail } from '../../core'
import type { Review } from '../editor'
import type { Catalog } from '../skills'
import { agentId, agents, call, path } from './call'

/** A row's key. */
const key = z.string().max(5000)
const keys = z.array(key).min(1).max(500)

export const skillCalls = {
  /** Every skill of every project, or with `cwd`, those that matter in that folder, with the verdicts there. */
  'skills.catalog': call(z.strictObject({ cwd: path.optional(), agents })).returns<Catalog>(),
  'skills.detail': call(z.strictObject({ key, cwd: path.optional(), agents })).returns<SkillDetail>(),
  'skills.tryMessage': call(
    z.strictObject({ agent: agentId, cwd: path.optional(), message: z.string().max(100_000) }),
  ).returns<{
    sent: string
    names: string[]
  }>(),

  'skills.planRename': call(z.strictObject({ key, name: z.string().max(200) })).returns<Review>(),
  'skills.planDelete': call(z.strictObject({ keys })).returns<Review>(),
  /** `to` is a project, or the personal files. */
  'skills.planCopy': call(z.strictObject({ keys, to: path, moves: z.boolean() })).returns<Review>(),
  'skills.planImport': call(z.strictObject({ folder: path, to: path })).returns<Review>(),
  'skills.planTurnOff': call(z.strictObject({ keys, agent: agentId, cwd: path.optional() })).returns<Review>(),
  'skills.planShare': call(z.strictObject({ keys, agents })).returns<Review>(),
}
