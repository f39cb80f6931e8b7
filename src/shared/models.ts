import type { Facts } from '../core'

export interface AgentInfo {
  id: string
  name: string
  facts: Facts
  /** The character after which a message names a skill, if the agent expands those. */
  skillTrigger?: string
  canTurnOffSkills: boolean
  hasExactText: boolean
  /** The environment variables that change what it reads, each with its effect. */
  variables: Record<string, string>
  /** Those of them that hold paths. */
  pathVariables: string[]
}

export interface Settings {
  /** The ids of the agents that the user works with. */
  agents: string[]
  /** The folder of shared sections and personal rules, once the user has chosen one. */
  library?: string
  recentFolders: string[]
  /** Overrides of environment variables. An empty one unsets its variable. */
  variables: Record<string, string>
}

export interface Environment {
  /** The variables that agents read, before any override. */
  inherited: Record<string, string | undefined>
  /** By agent id, the folder or command that shows it to be installed. */
  installed: Record<string, string>
  loginShell: 'not-needed' | 'reading' | 'read' | 'failed'
}

/** Something that the user should know, and that is no answer to what they just did. */
export interface Notice {
  text: string
}

export interface Session {
  version: string
  isDesktop: boolean
  dataFolder: string
  home: string
  separator: string
  agents: AgentInfo[]
  settings: Settings
  /** The folder that the app was started with. */
  folder?: string
  notices: Notice[]
}
