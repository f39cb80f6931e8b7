import type { Usage } from '../core/preview/types'
import type { CatalogEntry, SkillVerdict } from '../core/skills/catalog'

export interface SkillRow extends Omit<CatalogEntry, 'agents'> {
  /** Unique among all rows. */
  key: string
  project: string
  /** The folder that the verdicts are for. Absent for the personal ones, which hold anywhere. */
  folder?: string
  /** Equal for copies with the same text. */
  stamp: string
  /** Estimated tokens: of its name and description, and of all of it. */
  cost: { always: number; loaded: number }
  /** An agent that does not come across it is left out. */
  agents: Record<string, Pick<SkillVerdict, 'state' | 'reason'>>
}

export interface Listing {
  agent: string
  skills: number
  tokens: number
  budget?: Usage
}

export interface Catalog {
  rows: SkillRow[]
  /** Each agent's whole listing in the chosen folder, or of the personal skills alone. */
  listings: Listing[]
}

export interface SkillDetail {
  /** Its whole text, as the editor would show it. */
  text: string
  /** By agent id. */
  verdicts: Record<string, SkillVerdict & { tokens: number; canTurnOff: boolean }>
  bundled: { path: string; name: string; size?: number; isScript: boolean }[]
  /** Why the bundled files cannot be listed. */
  trouble?: string
}
