import type { Cell, FolderDetail, Project, ProjectIndex } from '../core/projects/types'
import type { Tally } from './findings'

/** Stands for the personal files wherever a project's path is expected. */
export const PERSONAL = '~'

export interface ProjectSummary extends Pick<ProjectIndex, 'state' | 'problem' | 'worktreeOf' | 'branch'> {
  /** How many guidance files and skills it has. Links to one file count once. */
  guidance: number
  skills: number
  findings?: Tally
  /** By agent id. */
  cells: Record<string, Cell>
}

export interface ProjectRow extends Project {
  /** Absent until it has been indexed once. */
  summary?: ProjectSummary
}

export interface FileHit {
  project: string
  path: string
}

export interface FileChange extends FileHit {
  kind: 'added' | 'edited' | 'deleted'
}

export interface Dashboard {
  projects: ProjectRow[]
  personal?: ProjectSummary
  /** How many projects wait to be indexed. */
  pending: number
  /** The first of the changes since the user last looked. */
  changes: FileChange[]
  changeCount: number
  /** Groups of errors and warnings, over all projects. */
  findingGroups: number
}

export interface ProjectDetail {
  folders: FolderDetail[]
  /** How many more folders there are. */
  omitted: number
}

export interface TextHit extends FileHit {
  line: number
  before: string
  match: string
  after: string
}

export interface SearchResult {
  files: FileHit[]
  skills: FileHit[]
  hits: TextHit[]
  hasMore: boolean
  /** Files that are not UTF-8, or are too large to keep. */
  unsearched: string[]
}
