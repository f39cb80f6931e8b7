// What is said about the user's own runs: plain data, as `--json` prints it and the window receives it.
import type { Usable } from '../agent-kit/transcripts'
import type { LineDiff } from '../preview/line-diff'

export type Match = 'confirmed' | 'changed-since' | 'differs' | 'unknown'

export interface RunVerdict {
  match: Match
  /** One or two sentences. */
  reason: string
  /** The sources that have changed, come or gone since the run. */
  changed?: string[]
  /** With `changed-since`: the preview of the files as history has them for that time is what the run was sent. */
  isConfirmedByHistory?: boolean
}

export interface RunSummary {
  /** What calls name it by. */
  id: string
  agent: string
  version?: string
  cwd: string
  /** When it started, in ISO form. */
  time: string
}

export type JudgedRun = RunSummary & RunVerdict

/** What some runs cover. It goes with every statement about use. */
export interface Coverage {
  runs: number
  /** From the first of them until now, rounded up. */
  days: number
  from?: string
}

/** `unused` is claimed only where it is certain. With no use seen and no such certainty, it is `unknown`. */
type Standing = 'used' | 'unused' | 'unknown'

export interface UseRow {
  /** What a proposal names it by. */
  key: string
  agent: string
  kind: Usable | 'plugin'
  name: string
  path?: string
  /** The name of the plugin that brings it. */
  plugin?: string
  uses: number
  lastUsed?: string
  /** The runs that were offered it. */
  offered: Coverage
  /** The folder of the last of them that is still there. */
  cwd?: string
  /** Estimated cost at each start there. Absent if the agent no longer offers it, or it is built in. */
  tokens?: number
  standing: Standing
  /** Why the standing is `unknown`. */
  reason?: string
}

/** One agent's skills that cost tokens at each start, were not used, and can be turned off. */
export interface UnusedSkills {
  agent: string
  keys: string[]
  /** At each start, in the folder where they cost the most. */
  tokens: number
  /** They cost less in some of those runs' folders, so say "up to". */
  isUpperBound: boolean
  coverage: Coverage
}

export interface Use {
  coverage: Coverage
  rows: UseRow[]
  unused: UnusedSkills[]
}

/** The size of what a hook or an MCP server added to one run. */
export interface Measure {
  kind: 'hook' | 'mcp-server'
  name: string
  characters: number
  tokens: number
}

/** From an agent's last run in a folder. */
export interface Measured {
  run: RunSummary
  sizes: Measure[]
}

/** A folder that agents are really started in. */
export interface StartFolder {
  path: string
  /** Its repository's top, or else itself. */
  project: string
  runs: number
  agents: string[]
  lastRun: string
}

/** Numbers of lines, but for `unreadable`, which is of files. */
export interface PassedOver {
  unknown: number
  malformed: number
  oversized: number
  unfinished: number
  unreadable: number
}

/** The runs of one agent in one project on one day. */
export interface RunCount {
  /** `2026-03-09`, in local time. */
  day: string
  agent: string
  project: string
  runs: number
}

export interface RunDetail {
  run: JudgedRun
  /** What was sent on the left and today's preview on the right, with secrets masked. Absent if either is not known. */
  diff?: LineDiff
  /** For a run that `differs`: Markdown with none of the user's text or paths. */
  report?: string
}
