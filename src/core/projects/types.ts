import type { Fate, Usage } from '../agent-kit/types'
import type { StartupCost } from '../preview/startup'

export type FileKind =
  'guidance' | 'rule' | 'system' | 'memory' | 'import' | 'skill' | 'command' | 'sub-agent' | 'output-style'

export interface IndexedFile {
  path: string
  kind: FileKind
  /** The folder that it speaks for: its own, or the one that holds its `.claude` or the like. */
  folder: string
  /** In bytes; absent if the path leads to no regular file. */
  size?: number
  /** Where links take the path, if elsewhere. */
  realPath?: string
  /** A test fixture, or a file of a plugin or bundled inside a skill: not guidance for the project. */
  isAside?: boolean
}

/** What the user has said about a project. */
export interface Project {
  path: string
  pinned: boolean
  readOnly: boolean
  /** Folders to pass over, from the project's top and written with `/`. */
  exclude: string[]
}

type ProjectState = 'ready' | 'missing' | 'empty' | 'unreadable'

export interface ProjectIndex {
  path: string
  state: ProjectState
  /** What is wrong with the folder, or was left out of the index. */
  problem?: string
  /** For a linked worktree, the top of its main checkout. */
  worktreeOf?: string
  branch?: string
  files: IndexedFile[]
  /** In an audit: the files of agents that it is not about. They are listed, and get no findings. */
  forOthers?: IndexedFile[]
  /** The agents' settings files. */
  settings: string[]
  /** Links in the agents' folders that lead nowhere, whatever they stood for. */
  brokenLinks: string[]
  /** Files that look meant for an agent, and do not lie where it would want them. */
  strays?: string[]
  /** Where an agent might be started: the top, and each folder that holds guidance, skills or settings. */
  folders: string[]
}

/** What one agent gets when it starts at the top of a project. */
export interface Cell {
  startup?: StartupCost
  /** By the project's findings: how many guidance files it never gets, or `all`. Absent if it is not audited. */
  misses?: number | 'all'
  /** Estimates for the text of files, without wrapper lines. Absent for an agent with no exact text. */
  tokens?: number
  personalTokens?: number
  /** How many of the project's guidance files it ever gets. */
  reached: number
  /** A folder in which a limit cuts something. */
  cutIn?: string
}

export interface Load {
  startup?: StartupCost
  tokens?: number
  /** The limit that is nearest to being reached. */
  limit?: Usage
  isCut: boolean
}

export interface Reader {
  agent: string
  fate: Fate
  reason: string
}

export interface FileDetail extends IndexedFile {
  readers: Reader[]
}

export interface FolderDetail {
  path: string
  /** By agent id. */
  loads: Record<string, Load>
  files: FileDetail[]
}

export interface ProjectDetail {
  folders: FolderDetail[]
  /** How many more folders there are. */
  omitted: number
}

export interface Summary extends Pick<ProjectIndex, 'state' | 'problem' | 'worktreeOf' | 'branch'> {
  /** How many guidance files and skills it has. Links to one file count once. */
  guidance: number
  skills: number
  /** By agent id. */
  cells: Record<string, Cell>
}
