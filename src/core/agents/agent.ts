import type { Run } from '../preview/run'
import type { PromptTemplate, Role, Root, Skill, Usage, Verdict } from '../preview/types'
import type { Text } from '../text/text'

/** What the window and the docs say about an agent. Each value is one or two short sentences. */
export interface Facts {
  /** How the rules are known: from requests of the program, by running its source code, or from its docs alone. */
  evidence: 'program' | 'source' | 'docs'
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
  /** `file`, or a folder of `rules`, `skills` or `commands`. */
  kind: 'file' | 'rules' | 'skills' | 'commands'
  role?: Role
  /** The file to make when the user has none. */
  preferred?: boolean
}

/** The names that matter in a project, relative to any of its folders and written with `/`. */
export interface ProjectNames {
  /** Guidance files, the one to suggest first. */
  files: readonly string[]
  /** Folders of rule files, each with the ending that counts there. */
  rules?: readonly { folder: string; ending: string }[]
  /** Files that replace or extend the system prompt. */
  system?: readonly string[]
  settings?: readonly string[]
  skills: readonly string[]
  /** Folders of commands or prompt templates. */
  commands?: readonly string[]
}

export interface Guidance {
  root: Root
  preamble: Text
  /** What is attached once the agent has read `run.readFile`. */
  onRead?: Text
  system?: { replacement: Text | null; appended: Text }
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

/** An agent is a pure function of a `Run`: it reads through that and nothing else. */
export interface Agent {
  id: string
  name: string
  facts: Facts
  names: ProjectNames
  /** Environment variables that change what it reads, each with its effect. */
  variables: Record<string, string>
  /** Signs that it is installed: commands on PATH, and folders of its own relative to home. */
  installed: { commands: readonly string[]; folders: readonly string[] }
  personal(run: Run): PersonalPlace[]
  guidance(run: Run): Guidance
  skills(run: Run): Skills
}
