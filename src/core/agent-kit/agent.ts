import type { Text } from '../text/text'
import type { Extra, Plugin } from './extras'
import type { Keys } from './keys'
import type { Run } from './run'
import type { Transcripts } from './transcripts'
import type { Evidence, PromptTemplate, Role, Root, Skill, Usage, Verdict } from './types'

/** What the window and the docs say about an agent. Each value is one or two short sentences. */
export interface Facts {
  evidence: Evidence
  version: string
  method: string
  /** Which folders it takes files from. */
  walk: string
  limits: string
  /** What it takes out of a file, or adds to it. */
  changes: string
  onRead: string
  takesEffect: string
  subAgents: string
  /** What the model is told about instructions that conflict. */
  conflicts: string
  /** How a skill is invoked; `NAME` stands for its name. */
  invokeSkill: string
}

/** A place in the user's own folders that an agent looks at. */
export interface PersonalPlace {
  path: string
  /** A `file`, or a folder of the others. The files in a folder of `plugins` are not the user's to edit. */
  kind: 'file' | 'rules' | 'skills' | 'commands' | 'sub-agents' | 'styles' | 'plugins'
  role?: Role
  /** The file to make when the user has none. */
  preferred?: boolean
  /** What a file in this folder is taken for by its ending, where `kind` does not say it. */
  endings?: Readonly<Record<string, 'rule' | 'command' | 'sub-agent'>>
  /** Only some of the agent's front ends look here, so it is no place to put something for the agent. */
  isPartlyRead?: boolean
}

export interface RuleFolder {
  folder: string
  ending: string
  /** Its subfolders are not searched. */
  isFlat?: boolean
  /**
   * The front-matter key that limits a rule to some files. `isBare` says that its patterns must not be in quotes, and
   * `needs` is a line without which the key does nothing.
   */
  scope?: { key: string; isBare?: boolean; needs?: string }
}

/** The names that matter in a project, relative to any of its folders and written with `/`. */
export interface ProjectNames {
  /** Guidance files, the one to suggest first. */
  files: readonly string[]
  /** Folders of rule files, each with the ending that counts there. */
  rules?: readonly RuleFolder[]
  /** Files that replace or extend the system prompt. */
  system?: readonly string[]
  settings?: readonly string[]
  /** Those settings are an editor's, so a folder that has them need hold nothing for an agent. */
  isEditor?: boolean
  skills: readonly string[]
  /** Folders of commands or prompt templates. */
  commands?: readonly string[]
  /** The ending that counts there, if not `.md`. */
  commandEnding?: string
  /** Folders of sub-agents, each with the ending that counts there. */
  subAgents?: readonly { folder: string; ending: string }[]
  /** Folders of output styles. */
  styles?: readonly string[]
  /** Folders that it installs plugins in. Their files are not the user's to edit. */
  plugins?: readonly string[]
  /** Other spellings of the folder that these names start with. They are read, but never suggested. */
  spellings?: { of: string; others: readonly string[] }
}

/**
 * What shows that a file is meant for the agent, whether or not it reads it. Where such a file belongs follows from
 * `names` and `personal`. A folder is relative to any folder of a project, or starts with `~/`.
 */
interface Hallmarks {
  /** Folders that are its alone, with the wrong ones that people make. */
  folders: readonly string[]
  /** Folders that hold other tools' files too. */
  sharedFolders?: readonly string[]
  /** Names of guidance that are its alone. One that it does not read stands for its main file. */
  files?: readonly string[]
}

/** The notes that an agent keeps about one working folder. */
export interface Memory {
  /** The file that it starts from. */
  path: string
  /** The working folder, as far as it can be told. */
  folder: string
  /** A hyphen in `folder` may stand for another character. */
  isSpellingUnsure?: boolean
  /** That folder no longer exists. */
  isOrphan: boolean
  /** It bore this project's `name`, or lay `beside` it. */
  likeness?: 'name' | 'beside'
}

export interface Guidance {
  root: Root
  preamble: Text
  /** What is attached once the agent has read `run.readFile`. */
  onRead?: Text
  system?: { replacement: Text | null; appended: Text }
  /** Whether reading a file would set off one of the scoped rules known at the start. Undefined for any other rule. */
  setsOffRule?(readFile: string, rule: string): boolean | undefined
  /** Why a file that the agent never looked at is left out, where the general reasons would be wrong or vague. */
  passesOver?(path: string): Verdict | undefined
}

export interface Skills {
  /** Every skill file that the agent comes across, offered or not. */
  found: Skill[]
  /** The whole listing as the model gets it, less built-in skills and the fixed prose round it. */
  listing: string
  budget?: Usage
  prompts?: PromptTemplate[]
}

/**
 * One edit to one of an agent's settings files. `append` adds the value to the list at those keys, `remove` takes it out
 * of that list, and `unset` deletes the last key.
 */
export interface SettingEdit {
  path: string
  format: 'json' | 'toml'
  /** A number is a place in a list. */
  keys: (string | number)[]
  action: 'set' | 'unset' | 'append' | 'remove'
  value?: unknown
}

/** Whether a setting goes in the user's own file or in the project's. */
export type SettingScope = 'personal' | 'project'

/** What a user can do to change what the agent gets. Each gives undefined where the agent has no way to do it. */
export interface Remedies {
  switchPlugin?(run: Run, plugin: Plugin, isOn: boolean): SettingEdit | undefined
  /** The line that imports a file, given its path from the importer with `/` between the parts. */
  importLine?(relativePath: string): string
  /** Makes it read files of another name, such as `AGENTS.md`. */
  readName?(run: Run, name: string, scope: SettingScope): SettingEdit | undefined
  /** Turns on the setting that keeps this file back. */
  switchOn?(run: Run, path: string, scope: SettingScope): SettingEdit | undefined
  raiseLimit?(run: Run, bytes: number, scope: SettingScope): SettingEdit | undefined
  turnOffSkill?(run: Run, skill: Skill): SettingEdit | SettingEdit[] | undefined
  /** Takes back the settings that turn off this very skill. One that covers other skills too is left alone. */
  turnOnSkill?(run: Run, skill: Skill): SettingEdit[]
  /** For an agent with more settings of a skill than off: the edits that `give` them a new name, and `drop` the old. */
  renameSkill?(run: Run, skill: Skill, name: string): { give: SettingEdit; drop: SettingEdit }[]
}

/**
 * What may be unknown about an agent: the exact `text` that it sends, its `decoding` of files that are not UTF-8, its
 * `glob-matching`, what it does with `faulty-skills`, and whether it sends equal `copies` once.
 */
export type Behaviour = 'text' | 'decoding' | 'glob-matching' | 'faulty-skills' | 'copies'

export const isKnown = (agent: Agent, behaviour: Behaviour): boolean => !agent.unknown?.includes(behaviour)

/** An agent is a pure function of a `Run`: it reads through that and nothing else. */
export interface Agent {
  id: string
  name: string
  facts: Facts
  /** Foreword makes no claim that rests on one of these. */
  unknown?: readonly Behaviour[]
  names: ProjectNames
  keys?: Keys
  hallmarks?: Hallmarks
  /** Its own sub-agents that are known not to get the guidance, or the list of skills. */
  subAgentsWithout?: Partial<Record<'guidance' | 'skills', readonly string[] | 'all'>>
  /** Environment variables that change what it reads, each with its effect. */
  variables: Record<string, string>
  /** Those that hold a path, or several: between commas, or in a list like PATH. */
  pathVariables?: Record<string, 'one' | 'commas' | 'list'>
  /** Signs that it is installed: commands on PATH, and folders of its own relative to home. */
  installed: {
    commands: readonly string[]
    folders: readonly string[]
    /** An editor's, from `appDataFolder`. */
    profiles?: readonly string[]
    /** Another agent's folder that it keeps files in, and their names. Those alone are no sign of the other. */
    lodgesIn?: { folder: string; names: RegExp }
  }
  /** For an agent that keeps personal rules in no file: where in its window they are typed. */
  personalRulesBox?: string
  remedies?: Remedies
  /** How to read the transcripts of its runs. */
  transcripts?: Transcripts
  /** For an agent that keeps transcripts which Foreword does not read: why not, as a sentence. */
  unreadTranscripts?: string
  /** For an agent that adds a skill's text to a message which names it after `trigger`. It notes the limits that it applies. */
  messages?: { trigger: string; expand(run: Run, message: string): string }
  /** The git folder, relative to home, in which its own editor keeps the history of one file of that folder's worktree. */
  ownHistory?: { gitFolder: string; file: string }
  /** Whether a file is among the notes that it keeps about some project. */
  isMemory?(run: Run, path: string): boolean
  /** The notes that it keeps about other folders than this one. */
  otherMemories?(run: Run): Memory[]
  personal(run: Run): PersonalPlace[]
  guidance(run: Run): Guidance
  skills(run: Run): Skills
  /** Every plugin that it knows of, loaded or not. */
  plugins?(run: Run): Plugin[]
  /** Its sub-agents, output styles, text from settings, hooks and MCP servers, used or not. */
  extras?(run: Run): Extra[]
}
