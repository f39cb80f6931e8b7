import type { Project, Summary } from '../core'
import type { Tally } from './findings'

/** Stands for the personal files wherever a project's path is expected. */
export const PERSONAL = '~'

export interface ProjectSummary extends Summary {
  findings?: Tally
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
  /** The file's other paths, through links, where the same has happened. */
  links?: string[]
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
  /** How many projects have not been searched because they wait to be indexed. The personal files count as one. */
  waiting: number
  /** The projects that could not be indexed. */
  failed: string[]
}

/** As a start shows it, with everything still to be indexed. */
export function asLastKnown(dashboard: Omit<Dashboard, 'pending' | 'findingGroups'>): Dashboard {
  return { ...dashboard, pending: dashboard.projects.length + 1, findingGroups: 0 }
}
