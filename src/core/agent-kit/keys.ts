// How an agent declares its keys, so that one which does nothing can be named. A key that is not declared is never
// called void: agents have many that Foreword does not model.
import type { SourceFile } from '../text/source-file'
import type { Run } from './run'

export interface FrontMatterKeys {
  /** A near miss of one of these is reported as a misspelling. */
  reads: readonly string[]
  /** Switches that do nothing when they are `true`, each with a sentence that says what to do in its place. */
  ignores?: Record<string, string>
  /** Switches that do nothing when `true` is in quotes. */
  unquoted?: readonly string[]
  /** That is known only from users' reports. */
  isUnquotedByReport?: boolean
  /** A key that does nothing in this file, or in this form. `how` follows "means nothing to it". */
  misread?(file: SourceFile): { key: string; how: string; remedy: string } | undefined
  /** For an agent that uses a file whose front matter does not parse: the error, and any keys that it still reads. */
  broken?(file: SourceFile): { error: string; keeps?: readonly string[] } | undefined
}

/** Where a list's entry is written. */
export interface EntryPlace {
  run: Run
  /** The folder of the settings file. */
  folder: string
  isPersonal: boolean
}

/** Why an entry of a list does nothing, in words that follow its name and end with what to write. */
export type EntryCheck = (entry: string, place: EntryPlace) => string | undefined

/** Keys are written with `.` between their parts. */
export interface SettingsKeys {
  /** Which of the agent's settings files these are about, by their last name. */
  files: readonly string[]
  /** A near miss of one of these is reported as a misspelling. */
  reads: readonly string[]
  /** Each key is written whole at the top level, dots and all, and its entries are the keys of an object. */
  isFlat?: boolean
  /** Keys whose last part means nothing anywhere else, so that it is reported under any other table. */
  unique?: readonly string[]
  /** Keys of which it is not known whether they count. */
  unknown?: RegExp
  /** Keys that it does not read, each with the one to write. */
  replaced?: Record<string, string>
  /** Keys that do nothing in a project's settings. */
  personalOnly?: readonly string[]
  /** By the key of a list. For a list of tables, the last part is the key in each. */
  entries?: Record<string, EntryCheck>
}

export interface Keys {
  /** With these, another agent's key for limiting a rule to some files is reported too. */
  rules?: FrontMatterKeys
  skills?: FrontMatterKeys
  settings?: SettingsKeys
}
