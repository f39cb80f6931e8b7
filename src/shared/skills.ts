import type { Conflict, Description, Listing, MissingSkill, SkillRow } from '../core'
import type { Shown } from './editor'

export interface Catalog {
  rows: SkillRow[]
  subAgents: SkillRow[]
  /** Each agent's whole listing in the chosen folder, or of the personal skills alone. */
  listings: Listing[]
  /** Those that a lock file names, and that are not there. */
  missing: MissingSkill[]
  /** A sentence for each lock file that cannot be read. */
  lockTroubles: string[]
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

/** Skills that have been fetched, and not yet written. */
export interface Offer {
  id: string
  skills: OfferedSkill[]
  unavailable: Unavailable[]
}

export interface OfferedSkill extends Omit<Description, 'changes' | 'conflicts'> {
  /** Names it within its offer. */
  index: number
  changes: SkillDifference[]
  conflicts: SkillConflict[]
}

export interface SkillConflict extends Omit<Conflict, 'mine' | 'theirs'> {
  path: string
  mine: Shown['state']
  theirs: Shown['state']
}

export interface Unavailable {
  name: string
  project?: string
  reason: string
}

export const CONFLICT_WORDS: Record<Conflict['why'], string> = {
  'both-changed': 'You and the source both changed it.',
  'no-base': 'It differs, and the version that was installed is not known.',
  'deleted-upstream': 'You edited it, and the source deleted it.',
  'deleted-here': 'You deleted it, and the source changed it.',
}

/** How many skills one action takes. */
export const MAX_CHOSEN_SKILLS = 500
