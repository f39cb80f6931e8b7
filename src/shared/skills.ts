import type { Listing, SkillRow } from '../core'
import type { Shown } from './editor'

export interface Catalog {
  rows: SkillRow[]
  subAgents: SkillRow[]
  /** Each agent's whole listing in the chosen folder, or of the personal skills alone. */
  listings: Listing[]
}

export interface LinkedSkill {
  name: string
  /** Where its files really are. */
  folder: string
}

export interface SkillDifference {
  /** The file's name in the skill. */
  name: string
  before: Shown
  after: Shown
  /** Which of the two can be run, if only one can. */
  runs?: 'before' | 'after'
}
