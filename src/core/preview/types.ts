// What a preview looks like from outside: plain data, as `--json` prints it and the window receives it.
import type { Plugin } from '../agent-kit/extras'
import type { Caveat, Evidence, PromptTemplate, Root, Skill, Source, Usage } from '../agent-kit/types'
import type { Cause } from '../text/segment'
import type { ContextItem } from './context'
import type { StartupCost } from './startup'

/** `from` and `to` are UTF-16 offsets into the file decoded as UTF-8, byte-order mark included. */
interface SegmentOrigin {
  source: string
  from: number
  to: number
  line: number
}

export type PreviewSegment =
  | { kind: 'wrapper'; text: string }
  | ({ kind: 'verbatim'; text: string } & SegmentOrigin)
  | ({ kind: 'replaced' | 'removed'; text: string; cause: Cause; original: string } & SegmentOrigin)

/** The places where an agent puts guidance. */
export type Channel = 'preamble' | 'onRead' | 'systemReplacement' | 'systemAppended'

export interface Preview {
  agent: string
  /** How the agent's rules are known. */
  evidence: Evidence
  /** If not, the preview lists the agent's files, has no text, and its tokens are rough. */
  hasExactText: boolean
  version: string
  cwd: string
  root: Root & { shown: string }
  preamble: string
  onRead: string
  system?: { replacement: string | null; appended: string }
  segments: Partial<Record<Channel, PreviewSegment[]>>
  sources: Source[]
  limits: Usage[]
  caveats: Caveat[]
  /** The skills that the agent offers. */
  skills: Skill[]
  /** The skill files that it finds and does not offer. */
  otherSkills: Skill[]
  skillListing: { text: string; budget?: Usage }
  prompts?: PromptTemplate[]
  /** All that fills its window at the start, and the skills, sub-agents and the like that it leaves out. */
  context: ContextItem[]
  /** When tokens are asked for. */
  startup?: StartupCost
  plugins: Plugin[]
  /** Those that the model is offered, less the built-in ones. */
  subAgents: { name: string; description: string; path?: string }[]
  /** The style's text as sent, or nothing. */
  outputStyle: string
  /** Estimated tokens of the preamble, when asked for. */
  tokens?: number
  /** Estimated tokens of the agent's own wrapper lines, which `tokens` includes, and of the parts that it does not. */
  cost?: { wrapper: number; onRead: number; system: number; skills: number }
}
