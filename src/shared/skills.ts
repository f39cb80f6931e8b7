import type { Listing, SkillRow } from '../core'

export interface Catalog {
  rows: SkillRow[]
  /** Each agent's whole listing in the chosen folder, or of the personal skills alone. */
  listings: Listing[]
}
