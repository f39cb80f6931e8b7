import type { SkillRow, SkillVerdict, Usage } from '../core'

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
