import type { LineRange } from '../agent-kit/types'
import type { Finding } from '../findings/types'
import type { Rough } from '../preview/rough'

export interface Spot {
  path: string
  line: number
}

export interface Lines extends LineRange {
  path: string
  /** The change did not write or delete these lines: they only start or stop arriving. */
  isUntouched?: true
}

export interface Loss extends Lines {
  /** Why untouched lines no longer arrive, as words that follow them: "to a size limit". */
  why?: string
  /** The changed line that brings it about, if that can be told. */
  cause?: Spot
}

/** What a change does to one agent, in all the folders where it does the same. */
export interface DifferenceRow extends Rough {
  agent: string
  folders: string[]
  /** Start-up tokens in the first of the folders. */
  before: number
  after: number
  /** Numbered as the files are after the change. */
  gained: Lines[]
  /** Numbered as the files were before it. */
  lost: Loss[]
  /** The names of the skills that it is newly offered, and no longer offered. */
  skills: { gained: string[]; lost: string[] }
  /** What happens to its skills, plugins, hooks and the like, as phrases that follow its name. */
  notes: { text: string; isHarm: boolean }[]
}

export interface ChangedFinding extends Finding {
  /** `worse` was there before, but was smaller or concerned fewer agents. */
  change: 'new' | 'worse' | 'gone'
}

/** All that a change between two revisions does in one project. */
export interface Difference {
  project: string
  /** The ids of those that it was worked out for. */
  agents: string[]
  rows: DifferenceRow[]
  findings: ChangedFinding[]
  /** A sentence, if the change makes the project's config ask less. */
  loosening?: string
}
