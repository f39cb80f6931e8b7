import type { Facts } from '../core/agents/agent'
import type { Preview } from '../core/preview/types'

export interface AgentInfo {
  id: string
  name: string
  facts: Facts
}

export interface Settings {
  /** The ids of the agents that the user works with. */
  agents: string[]
  recentFolders: string[]
}

/** Something that the user should know, and that is no answer to what they just did. */
export interface Notice {
  text: string
}

export interface Session {
  version: string
  isDesktop: boolean
  home: string
  separator: string
  agents: AgentInfo[]
  settings: Settings
  /** The folder that the app was started with. */
  folder?: string
  notices: Notice[]
}

export interface FolderEntry {
  name: string
  path: string
  isFolder: boolean
  /** Whether guidance files lie in this folder itself, or only further down. */
  guidance?: 'here' | 'below'
}

export interface Comparison {
  cwd: string
  /** The top of the repository, or else the working folder. */
  project: string
  previews: Preview[]
  differences: string[]
}
