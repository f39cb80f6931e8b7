import type { Coverage, JudgedRun, Match, PassedOver } from '../core'

export type { RunCount, RunDetail } from '../core'

/** `unasked` until the user has answered. Nothing is read unless it is `given`. */
export type Consent = 'unasked' | 'given' | 'refused'

export interface ActivityStatus {
  consent: Consent
  /** In bytes, while transcripts are being read. */
  reading?: { done: number; total: number }
  /** When the last read ended, in ISO form. */
  readAt?: string
  /** Why the last read failed. */
  error?: string
  transcripts: number
  coverage: Coverage
  passedOver: PassedOver
  /** The agents whose transcripts are read, and where they are looked for. It is given before consent too. */
  sources: { agent: string; folders: string[] }[]
  /** The agents whose transcripts are not read, each with a sentence. */
  unread: { agent: string; reason: string }[]
}

export interface RunList {
  /** The newest first, up to the limit. */
  runs: JudgedRun[]
  /** Of all that the filter lets through, as are `matches`. */
  coverage: Coverage
  matches: Record<Match, number>
}

/** How many recent runs each group of findings touched. A group that touched none is left out. */
export interface FindingWeights {
  coverage: Coverage
  byGroup: Record<string, number>
}
