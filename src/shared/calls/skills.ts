import { z } from 'zod'
import type { SkillDetail } from '../../core'
import type { Review } from '../editor'
import { MAX_CHOSEN_SKILLS, type Catalog, type LinkedSkill, type SkillDifference } from '../skills'
import { agentId, agents, call, path } from './call'

/** A row's key. */
const key = z.string().max(5000)
const keys = z.array(key).min(1).max(MAX_CHOSEN_SKILLS)
/** Of a skill that is linked in, change the files themselves and not just the link. */
const realFiles = z.boolean().optional()
const switching = z.strictObject({ agent: agentId, cwd: path, to: z.enum(['on', 'off']) })

export const skillCalls = {
  /** Every skill of every project, or with `cwd`, those that matter in that folder, with the verdicts there. */
  'skills.catalog': call(z.strictObject({ cwd: path.optional(), agents })).returns<Catalog>(),
  'skills.detail': call(z.strictObject({ key, cwd: path.optional(), agents })).returns<SkillDetail>(),
  /** The files in which two skills differ. */
  'skills.compare': call(z.strictObject({ key, other: key })).returns<SkillDifference[]>(),
  /** Those of these skills that are only linked in from somewhere else. */
  'skills.linked': call(z.strictObject({ keys })).returns<LinkedSkill[]>(),
  'skills.tryMessage': call(
    z.strictObject({ agent: agentId, cwd: path.optional(), message: z.string().max(100_000) }),
  ).returns<{
    sent: string
    cuts: string[]
    names: string[]
  }>(),

  'skills.planRename': call(z.strictObject({ key, name: z.string().max(200), realFiles })).returns<Review>(),
  'skills.planDelete': call(z.strictObject({ keys, realFiles })).returns<Review>(),
  /** `to` is a project, or the personal files. */
  'skills.planCopy': call(z.strictObject({ keys, to: path, moves: z.boolean(), realFiles })).returns<Review>(),
  'skills.planImport': call(z.strictObject({ folder: path, to: path })).returns<Review>(),
  'skills.planTurnOff': call(z.strictObject({ keys, agent: agentId, cwd: path.optional() })).returns<Review>(),
  'skills.planTurnOn': call(z.strictObject({ keys, agent: agentId, cwd: path.optional() })).returns<Review>(),
  /** For a skill, by its file, as the agent meets it in that folder. */
  'skills.planSwitch': call(switching.extend({ path })).returns<Review>(),
  'plugins.planSwitch': call(switching.extend({ id: z.string().max(5000) })).returns<Review>(),
  'skills.planShare': call(z.strictObject({ keys, agents })).returns<Review>(),
}
