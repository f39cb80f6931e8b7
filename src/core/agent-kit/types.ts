// What an agent says about files and skills: plain data, which previews pass on.
// Sentences mark paths and names with backticks.
import type { FailureCode } from '../disk/disk'

export type Fate =
  'sent' | 'cut' | 'on-read' | 'listed' | 'duplicate' | 'hidden' | 'empty' | 'unreadable' | 'missing' | 'not-read'

export type Scope = 'personal' | 'project' | 'folder'

export type Role = 'guidance' | 'rule' | 'import' | 'memory' | 'system' | 'settings'

/** A cause that a program can act on, where the fate alone does not tell. */
export type Problem =
  | FailureCode
  | 'not-utf8'
  | 'too-deep'
  | 'too-many-imports'
  | 'invalid'
  | 'untrusted'
  | 'needs-approval'
  | 'refused'
  | 'over-limit'
  | 'switched-off'
  | 'letter-case'
  | 'no-trigger'
  | 'front-matter'
  | 'same-name'

/** What became of a file, and why. */
export interface Verdict {
  fate: Fate
  /** A few words, for a badge. */
  label: string
  /** One or more whole sentences. */
  reason: string
  /** The file that hides or duplicates this one. */
  other?: string
  problem?: Problem
  /** The model is given only its path, as the agent does with all files in such a place. */
  isNamedOnly?: boolean
  /** The lines that a limit cuts off. */
  lost?: LineRange
  /** The limit is reached before this file, so none of it is sent. */
  isDroppedWhole?: boolean
}

/** Lines count from 1, and both ends are included. */
export interface LineRange {
  from: number
  to: number
}

/** Where an import is written in its importer, and as what: `@docs/style.md`. */
export interface Mention {
  line: number
  text: string
  /** The import fails, and the agent puts an error in place of the words. */
  isReplaced?: boolean
}

export interface Source extends Verdict {
  path: string
  /** Relative to the project, or from `~`. */
  shown: string
  scope: Scope
  role: Role
  /** Where the path leads, if links take it elsewhere. */
  realPath?: string
  importedBy?: string
  mention?: Mention
  /** The name of the plugin that brings it. */
  plugin?: string
  /** How often its text is sent, when that is more than once. */
  times?: number
  /** For a rule that waits for a matching file: its patterns. */
  patterns?: string[]
  /** What the agent takes out of it, in a few words. */
  removed?: string
  /** Estimated tokens of its text in the preamble, when asked for. */
  tokens?: number
}

export type SkillState = 'offered' | 'explicit' | 'shadowed' | 'rejected' | 'untrusted' | 'disabled' | 'skipped'

export interface Skill {
  name: string
  description: string
  /** Absent for a skill that is an entry in a settings file, which `definedIn` then names. */
  path?: string
  definedIn?: string
  state: SkillState
  /** Required unless the skill is offered. */
  reason?: string
  /** The file that shadows this one. */
  other?: string
  /** Which file of this name the agent takes varies from start to start, so `offered` or `shadowed` is a guess. */
  isRace?: boolean
  /** Its entry in the listing, exactly as the model gets it. */
  entry?: string
  /** A command or prompt file that the agent lists among its skills. */
  isCommand?: boolean
  /** The name of the plugin that brings it. */
  plugin?: string
  /** What a budget or a cap leaves of its entry, if not all. With `nothing` its state is `skipped`. */
  listed?: 'name-only' | 'cut' | 'nothing'
}

export interface PromptTemplate {
  name: string
  description: string
  body: string
  path: string
}

export interface Caveat {
  /** An `assumption` holds for every preview of the agent; a `warning` arises from this folder. */
  level: 'assumption' | 'warning'
  text: string
}

/** How much of one of an agent's limits is used. */
export interface Usage {
  /** The file that the limit applies to; absent when all files share it. */
  path?: string
  used: number
  max: number
  unit: 'bytes' | 'characters' | 'lines' | 'tokens'
}

/** Where the agent takes the project to begin. */
export interface Root {
  path: string
  reason: string
}

/** From requests of the program, by running its source code, or from its docs alone. */
export type Evidence = 'program' | 'source' | 'docs'
