import type { PlatformPath } from 'node:path'
import { Failure, type Entry } from '../disk/disk'
import type { Files } from '../disk/files'
import type { Repository } from '../disk/git'
import type { Machine, Place } from '../disk/place'
import type { SourceFile } from '../text/source-file'
import { code } from '../text/words'
import type { Caveat, Mention, Problem, Role, Scope, Usage, Verdict } from './types'
import { failed } from './verdicts'

export interface SourceDetails {
  role?: Role
  /** Only where it cannot be told from the path. */
  scope?: Scope
  importedBy?: string
  mention?: Mention
  plugin?: string
  patterns?: string[]
  /** Why the agent takes the file, if that is not plain. */
  because?: string
}

export interface SourceNote extends SourceDetails {
  file?: SourceFile
  verdict?: Verdict
}

// Foreword's own limits: the real agent has none of them, so it may do something else.
const OWN_LIMITS: readonly Problem[] = ['special', 'too-large', 'too-deep', 'too-many-imports']

/**
 * One agent looking at one place. The agent reads through it and notes what it passes over.
 * What it sends needs no note: that is read off the segments of its text.
 */
export class Run {
  readonly path: PlatformPath
  readonly files: Files
  readonly cwd: string
  readonly realCwd: string
  readonly repository: Repository | undefined
  readonly home: string
  readonly env: Machine['env']
  readonly platform: Machine['platform']

  /** By path, in the order met. */
  readonly notes = new Map<string, SourceNote>()
  readonly caveats: Caveat[] = []
  readonly limits: Usage[] = []

  constructor(
    readonly place: Place,
    readonly agentName: string,
    /** The file that the agent goes on to read, if any. It need not exist. */
    readonly readFile?: string,
  ) {
    this.path = place.path
    this.files = place.files
    this.cwd = place.cwd
    this.realCwd = place.realCwd
    this.repository = place.repository
    this.home = place.machine.home
    this.env = place.machine.env
    this.platform = place.machine.platform
  }

  inHome(...parts: string[]): string {
    return this.path.join(this.home, ...parts)
  }

  /** A path for use in a sentence. */
  show(at: string): string {
    return code(this.place.show(at))
  }

  /** Reads a file and makes it a source. One that is there but cannot be read becomes a source that says why. */
  read(at: string, details: SourceDetails = {}): SourceFile | undefined {
    const file = this.files.open(at)
    if (!(file instanceof Failure)) {
      this.note(at, { ...details, file })
      return file
    }
    if (this.files.isPresent(at) || file.code === 'denied') this.skip(at, failed(file), details)
    return undefined
  }

  /** A folder's entries in the file system's order. One that may not be listed becomes a source that says so. */
  entries(folder: string): readonly Entry[] {
    const entries = this.files.entries(folder)
    if (!(entries instanceof Failure)) return entries
    if (['denied', 'failed', 'link-loop'].includes(entries.code)) this.skip(folder, failed(entries))
    return []
  }

  /** Says why a file is not sent. The first reason stands, and none does if its text is sent after all. */
  skip(at: string, verdict: Verdict, details: SourceDetails = {}): void {
    this.note(at, { ...details, verdict })
    if (verdict.problem && OWN_LIMITS.includes(verdict.problem)) {
      this.warn(`Foreword left out ${this.show(at)} (${verdict.label}). ${this.agentName} may still try to send it.`)
    }
  }

  /** `rule` is a sentence that says why one file hides another. */
  hidden(at: string, other: string, rule: string, details?: SourceDetails): void {
    const label = `hidden by ${this.nameBeside(at, other)}`
    this.skip(at, { fate: 'hidden', label, other, reason: `${this.show(other)} hides it. ${rule}` }, details)
  }

  duplicate(at: string, other: string, details?: SourceDetails): void {
    const isSameFile = this.files.realPath(at) === this.files.realPath(other)
    const label = `${isSameFile ? 'same file as' : 'copy of'} ${this.nameBeside(at, other)}`
    const likeness = isSameFile ? 'It is the same file as' : 'It has the same text as'
    const reason = `${likeness} ${this.show(other)}, and ${this.agentName} sends that once.`
    this.skip(at, { fate: 'duplicate', label, other, reason }, details)
  }

  /** Something about this folder that makes the preview uncertain. */
  warn(text: string): void {
    this.caveat({ level: 'warning', text })
  }

  /** Something that every preview of this agent takes for granted. */
  assume(text: string): void {
    this.caveat({ level: 'assumption', text })
  }

  private caveat(caveat: Caveat): void {
    if (!this.caveats.some(({ text }) => text === caveat.text)) this.caveats.push(caveat)
  }

  private note(at: string, note: SourceNote): void {
    this.notes.set(at, { ...note, ...this.notes.get(at) })
  }

  private nameBeside(at: string, other: string): string {
    return this.path.dirname(at) === this.path.dirname(other) ? this.path.basename(other) : this.place.show(other)
  }
}
