export const SEVERITIES = ['error', 'warning', 'note'] as const
export type Severity = (typeof SEVERITIES)[number]

/** Each id with its usual severity. */
export const FINDING_IDS = {
  'nothing-arrives': 'error',
  cut: 'error',
  encoding: 'error',
  secret: 'error',
  'broken-link': 'error',
  unreadable: 'error',
  'over-budget': 'error',
  misplaced: 'warning',
  'never-arrives': 'warning',
  'no-effect': 'warning',
  'hidden-by': 'warning',
  'sent-twice': 'warning',
  drift: 'warning',
  'broken-import': 'warning',
  'hidden-text': 'warning',
  'stale-reference': 'warning',
  'local-file-tracked': 'warning',
  'skill-rejected': 'warning',
  'skill-shadowed': 'warning',
  'skills-over-budget': 'warning',
  'sub-agent-rejected': 'warning',
  'plugin-not-loaded': 'warning',
  'settings-ignored': 'warning',
} as const satisfies Record<string, Severity>

export type FindingId = keyof typeof FINDING_IDS

/** A fix changes the project's files, an agent's settings in the project, or the user's own settings. */
export type FixKind = 'files' | 'project-setting' | 'personal-setting'

export interface Measure {
  agent: string
  /** Given if each folder counts by itself. */
  folder?: string
  size: number
  /** The line of its file from which text is lost. It is also worse if that takes in a line that arrived before. */
  from?: number
}

export interface Finding {
  id: FindingId
  severity: Severity
  path: string
  line: number
  agents: string[]
  /** What happens. */
  message: string
  /** What to do. */
  advice: string
  /** Equal for findings that have one remedy. */
  group: string
  /** The group in a few words. */
  title: string
  /** Tells apart the ways in which one id comes about. */
  cause: string
  /** Where to start an agent to see it. */
  folder: string
  /** The other file that it is about, if there is one. */
  other?: string
  /** The words in the file that it is about, if they are safe to show. */
  text?: string
  /** Tells one secret, hidden text or stage from another. Never printed: a short password could be guessed from it. */
  fingerprint?: string
  /** How bad it is, where that can be counted. It is worse if any one of these grows. */
  measures?: Measure[]
  /** The editor does not open its path: an agent's settings, which may hold keys, or a folder. */
  isInSettings?: boolean
  /** What may mend it, each with words for a button. A fix is proved only when it is asked for. */
  fixes: { means: FixKind; label: string }[]
  /** Why the usual change to the files is not on offer, and what to do in its place. */
  whyNoFix?: string
}

/** What a rule reports: one thing, for one agent. Those that differ only in their agent become one finding. */
export interface Report extends Pick<
  Finding,
  'id' | 'path' | 'advice' | 'other' | 'text' | 'fingerprint' | 'isInSettings'
> {
  agent: string
  line?: number
  severity?: Severity
  cause?: string
  folder?: string
  measures?: Omit<Measure, 'agent'>[]
  /** `who` is the agents' names, and `s` is the ending that a verb takes after them. */
  message: (who: string, s: string) => string
  /** A sentence ahead of the messages, for all the agents. If they share one message too, that is given no `who`. */
  lead?: (who: string, s: string) => string
  title: (who: string, s: string) => string
  /** Why, in whole sentences that follow those of all the agents. */
  reason?: string
  /** One file can have several of these, on different lines. */
  isOfLine?: boolean
}
