import type { Plugin } from '../../../agent-kit/extras'
import type { Json } from '../json-file'

export interface FoundPlugin extends Plugin {
  /** Absent for a folder that a variable names. */
  marketplace?: string
  manifest?: Json
  /** What the marketplace's catalogue says of it. */
  entry?: Json
}

/** Why a plugin does not load. */
export type Fault = Required<Pick<Plugin, 'state' | 'reason'>>

export const failure = (reason: string): Fault => ({ state: 'failed', reason })

/** The marketplace of plugins that lie in a `skills` folder. */
export const SKILLS_DIR = 'skills-dir'
