// All that fills an agent's window at the start, as one list.
import { isKnown } from '../agent-kit/agent'
import { roughTexts } from '../agent-kit/applied-files'
import type { Extra, ExtraKind, ExtraState } from '../agent-kit/extras'
import type { Scope, Skill } from '../agent-kit/types'
import type { AgentView } from './agent-view'
import { tokensBySource, type CountTokens } from './cost'
import { roughSkillTokens } from './rough'

/** `wrapper` is the agent's own lines round the rest. */
type ContextKind = 'guidance' | 'memory' | 'skill' | 'command' | ExtraKind | 'wrapper'

/** The named parts of the start-up cost. */
export type CostPart = 'projectGuidance' | 'personalGuidance' | 'skills' | 'subAgents' | 'other'

export interface ContextItem {
  kind: ContextKind
  name: string
  origin: 'personal' | 'project' | `plugin:${string}`
  /** The name of the plugin, if that is its origin. */
  plugin?: string
  /** Its file, or the one that turns it on. */
  path?: string
  state: ExtraState
  reason?: string
  /** What a budget leaves of a skill's entry, if not all. */
  listed?: Skill['listed']
  isRace?: boolean
  /** As the model gets it. A guidance file's text is in the preview's segments. */
  entry?: string
  part: CostPart
  /** Estimated, when asked for. Absent for what is not sent, and for what cannot be known. */
  tokens?: number
}

/** The items, with their tokens if there is a counter. Guidance that is not sent is among the sources, and not here. */
export function contextOf(view: AgentView, countTokens?: CountTokens): ContextItem[] {
  const withCost = (item: ContextItem): ContextItem =>
    countTokens && item.entry !== undefined ? { ...item, tokens: countTokens(item.entry) } : item
  const skills = view
    .skills()
    .found.map((skill) =>
      countTokens && !isKnown(view.agent, 'text')
        ? { ...skillItem(view, skill), tokens: roughSkillTokens(skill, countTokens) }
        : withCost(skillItem(view, skill)),
    )
  const extras = view.extras().extras.map((extra) => withCost(extraItem(extra)))
  return [...guidanceItems(view, countTokens), ...skills, ...listingWrapper(view, skills, countTokens), ...extras]
}

function originOf(scope: Scope, plugin: string | undefined): Pick<ContextItem, 'origin' | 'plugin'> {
  if (plugin !== undefined) return { origin: `plugin:${plugin}`, plugin }
  return { origin: scope === 'personal' ? 'personal' : 'project' }
}

function guidanceItems(view: AgentView, countTokens: CountTokens | undefined): ContextItem[] {
  const { preamble, systemReplacement, systemAppended } = view.texts
  const exact = [preamble, systemReplacement, systemAppended]
    .flatMap((text) => text?.segments ?? [])
    .map((segment) => ({ text: segment.text, source: segment.kind === 'wrapper' ? undefined : segment.file.path }))
  const pieces = [...exact, ...[...roughTexts(view.run)].map(([source, text]) => ({ source, text }))]
  const tokens = countTokens && tokensBySource(pieces, countTokens)
  const atStart = new Set(pieces.flatMap(({ text, source }) => (text === '' ? [] : source)))

  const items = view
    .sources()
    .filter(({ path }) => atStart.has(path))
    .map(({ shown, path, scope, role, plugin, fate, reason }): ContextItem => ({
      kind: role === 'memory' ? 'memory' : role === 'settings' ? 'setting' : 'guidance',
      name: shown,
      ...originOf(scope, plugin),
      path,
      // Only the description of such a rule is sent.
      state: fate === 'listed' ? 'offered' : 'sent',
      reason,
      part: scope === 'personal' ? 'personalGuidance' : 'projectGuidance',
      tokens: tokens?.get(path),
    }))
  return atStart.has(undefined)
    ? [...items, wrapper('Lines around the guidance', 'other', items, tokens?.get(undefined))]
    : items
}

function skillItem(
  view: AgentView,
  { name, path, definedIn, plugin, state, reason, listed, isRace, entry, isCommand }: Skill,
): ContextItem {
  const file = path ?? definedIn
  return {
    kind: isCommand ? 'command' : 'skill',
    name,
    ...originOf(file === undefined ? 'personal' : view.scopeOf(file), plugin),
    path: file,
    state,
    reason,
    listed,
    isRace,
    entry: state === 'offered' ? entry : undefined,
    part: 'skills',
  }
}

/** What the listing costs beyond its entries. */
function listingWrapper(
  view: AgentView,
  skills: readonly ContextItem[],
  countTokens: CountTokens | undefined,
): ContextItem[] {
  const tokens = (countTokens?.(view.skills().listing) ?? 0) - skills.reduce((sum, each) => sum + (each.tokens ?? 0), 0)
  return tokens > 0 ? [wrapper('Lines around the list of skills', 'skills', skills, tokens)] : []
}

function wrapper(name: string, part: CostPart, round: readonly ContextItem[], tokens: number | undefined): ContextItem {
  const origin = round.some((item) => item.origin === 'project') ? 'project' : 'personal'
  return { kind: 'wrapper', name, origin, state: 'sent', reason: 'The agent adds these itself.', part, tokens }
}

function extraItem({ kind, name, scope, plugin, path, state, reason, entry }: Extra): ContextItem {
  const isInRequest = state === 'offered' || state === 'sent'
  const part = kind === 'sub-agent' ? 'subAgents' : 'other'
  return { kind, name, ...originOf(scope, plugin), path, state, reason, entry: isInRequest ? entry : undefined, part }
}
