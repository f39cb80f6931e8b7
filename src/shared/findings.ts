import type { Finding } from '../core'

export interface ListedFinding extends Finding {
  project: string
  /** What a dismissal or a single fix names it by. */
  key: string
}

/** Findings with one remedy, across folders and projects. */
export interface FindingGroup extends Pick<Finding, 'group' | 'id' | 'severity' | 'title' | 'advice' | 'fixes'> {
  /** The first of them. */
  findings: ListedFinding[]
  total: number
  projects: string[]
}

/** Numbers of groups. */
export interface Tally {
  errors: number
  warnings: number
}
