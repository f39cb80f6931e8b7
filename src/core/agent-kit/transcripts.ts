// What an agent says about the transcripts that it keeps: JSON Lines files, one for each run.
import type { Guidance } from './agent'
import type { Run } from './run'

/** How many bytes at the start of a line are searched for marks. To search all of every line would take too long. */
export const HEAD_BYTES = 1024

export interface TranscriptFolder {
  path: string
  /** How many levels of folders below it may hold transcripts. */
  depth: number
}

/** ASCII text, as it is written in the file, that makes a line worth parsing. */
interface LineMark {
  /** It lies within the line's first `HEAD_BYTES`. */
  head: string
  /** The line must also have one of these, anywhere. */
  anywhere?: readonly string[]
}

/** A piece of guidance. An agent that stores it file by file gives each piece its `path`. */
export interface SentPart {
  text: string
  path?: string
}

/** A skill or a sub-agent, by whatever the transcript has: its name as the model is told it, its file, or both. */
export interface Named {
  name?: string
  path?: string
}

export type Usable = 'skill' | 'sub-agent'

/**
 * All that a reader can keep of a run. A `time` is a record's own, as ISO text or in milliseconds. Values are taken as
 * `unknown` and checked here, so that a record of another form does no harm.
 */
export interface Notes {
  /**
   * The first value of each stands, so that a resumed run keeps its start. A run needs a `cwd` and a `time`.
   * A sub-agent whose file's name does not tell it from a run gives the `parentId`, which is that run's `id`.
   */
  start(facts: { id?: unknown; version?: unknown; cwd?: unknown; time?: unknown; parentId?: unknown }): void
  /**
   * The guidance of the first request; no parts if it is certain that there was none. Only the first call counts: what
   * is sent again after a resume or a compaction may be from other files, or another folder.
   */
  sent(parts: readonly SentPart[]): void
  /** Why the guidance cannot be set against a preview, as a fixed sentence: a flag shaped it, or its form is new. */
  doubt(reason: string): void
  /** Adds to what the model was offered. An empty list says that the listing was seen. */
  offered(kind: Usable, items: readonly Named[]): void
  /**
   * A name or file that is no skill or sub-agent does no harm. Uses with one `id` count once, also across transcripts.
   * With neither a name nor a file, it could be of any, so none of its kind is called unused.
   */
  used(kind: Usable, item: Named, time: unknown, id?: unknown): void
  /**
   * What a hook or an MCP server added at the start. Only its size is kept. `name` is that of the preview's item where
   * it can be told, and never a command. Texts with one name add up.
   */
  measured(kind: 'hook' | 'mcp-server', name: string, text: string): void
  /** The reader's own place in the file, such as whether the first reply has come. It is stored, so it holds no text. */
  readonly state: Record<string, boolean | number>
}

export interface Transcripts {
  /** Where they are. It honours the agent's variables, and `run.cwd` is the home folder. */
  folders(run: Run): TranscriptFolder[]
  /**
   * What a file is, given its path from that folder with `/` between the parts. Undefined for any other file. The
   * transcript of a sub-agent gives its `parent`'s path in the same form, and only its uses count, as the parent's.
   */
  identify(relativePath: string): { parent?: string } | undefined
  /** The first one in a line decides. */
  marks: readonly LineMark[]
  /** Heads of the commonest other records, at which the search for a mark can stop. */
  unwanted?: readonly string[]
  /** Text in the head of each other kind of record that is known. A line with none of these, and no mark's head, is counted as unknown. */
  known: readonly string[]
  /** Takes the marked records in order. It gives `unknown`, or throws, for one whose form it does not know. */
  read(record: Record<string, unknown>, notes: Notes): 'unknown' | void
  /** What `read` would give to `sent` if the preview is right. Absent if transcripts do not hold the guidance. */
  expected?(guidance: Guidance, run: Run): SentPart[]
  /** For guidance that names its files: a global pattern whose first group is a file's path. It shows which have gone since. */
  fileLabel?: RegExp
  /** A file that the agent writes at every start, so that a new time on it is no sign of a change. */
  rewrittenFile?(run: Run): string
  /** For a skill's entry in the listing: a pattern whose first group is a second name that it can be used by. */
  skillAlias?: RegExp
  /** What of the guidance is not stored, and so not confirmed, as a sentence. */
  leavesOut?: string
  /** The kinds of which every use shows in a transcript. No other is ever called unused. */
  showsUseOf: readonly Usable[]
}
