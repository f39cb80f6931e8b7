// What agents get in one folder, and why.
import type { Agent } from '../agent-kit/agent'
import type { Plugin } from '../agent-kit/extras'
import { agentById, selectAgents } from '../agents/select'
import type { Machine, Place } from '../disk/place'
import { resolveTyped } from '../disk/typed-path'
import { AgentView } from '../preview/agent-view'
import { contextOf, type ContextItem } from '../preview/context'
import type { CountTokens } from '../preview/cost'
import { differencesBetween } from '../preview/differences'
import { Explainer } from '../preview/explainer'
import { diffTexts, type LineDiff } from '../preview/line-diff'
import { matrixOf, type Matrix } from '../preview/matrix'
import { checkReadFile, openPlace } from '../preview/open-place'
import { previewsOf } from '../preview/previews'
import { startupCostOf, type StartupCost } from '../preview/startup'
import { pluginSwitch, skillSwitch, type Switchable } from '../preview/switchable'
import type { Preview } from '../preview/types'
import { whyFile, whyText, type Answer } from '../preview/why'
import type { Text } from '../text/text'

export interface PreviewRequest {
  /** As typed. A relative one starts from the home folder. */
  cwd: string
  /** A file that the agents then read, from `cwd`. */
  read?: string
  /** All of them, if not given. */
  agents?: readonly string[]
}

export interface Comparison {
  cwd: string
  /** The top of the repository, or else the working folder. */
  project: string
  previews: Preview[]
  differences: string[]
}

/** Each agent's exact text and its sources. Tokens are estimated if there is a counter. */
export function preview(machine: Machine, request: PreviewRequest, countTokens?: CountTokens): Comparison {
  const { place, agents, readFile } = opened(machine, request)
  const previews = previewsOf(place, agents, readFile, countTokens)
  return { cwd: place.cwd, project: place.project, previews, differences: differencesBetween(previews) }
}

export interface AgentContext extends Omit<StartupCost, 'total'> {
  agent: string
  /** The start-up cost. */
  tokens: number
  /** The costliest first. */
  items: (ContextItem & Switchable)[]
  plugins: (Plugin & Switchable)[]
  /** The preview's, such as a settings file that is thrown away with all that it turns on. */
  warnings: string[]
}

/** What fills each agent's window at the start. */
export function contextIn(machine: Machine, request: PreviewRequest, countTokens: CountTokens): AgentContext[] {
  const { place, agents } = opened(machine, request)
  return agents.map((agent) => {
    const view = new AgentView(agent, place)
    const items = contextOf(view, countTokens).sort((a, b) => (b.tokens ?? -1) - (a.tokens ?? -1))
    const { total, ...rest } = startupCostOf(view, countTokens, items)
    const warnings = view.run.caveats.flatMap(({ level, text }) => (level === 'warning' ? text : []))
    const skills = new Map(view.skills().found.map((skill) => [`${skill.name} ${skill.path}`, skill]))
    return {
      agent: agent.id,
      tokens: total,
      ...rest,
      items: items.map((item) => {
        const skill = skills.get(`${item.name} ${item.path}`)
        return { ...item, ...(skill && skillSwitch(view, skill)) }
      }),
      plugins: view.extras().plugins.map((plugin) => ({ ...plugin, ...pluginSwitch(view, plugin) })),
      warnings,
    }
  })
}

export function matrix(machine: Machine, request: PreviewRequest, excluded: readonly string[] = []): Matrix {
  return matrixOf(explainerFor(machine, request), excluded)
}

/** Whether a file arrives, or a sentence. */
export function why(machine: Machine, request: PreviewRequest, about: { file: string } | { text: string }): Answer[] {
  const explainer = explainerFor(machine, request)
  return 'file' in about ? whyFile(explainer, about.file) : whyText(explainer, about.text)
}

/** What two agents get, or one in two folders, line by line: system-prompt files, preamble, then the text on read. */
export function diff(machine: Machine, left: Side, right: Side, withWrappers: boolean): LineDiff {
  function textsOf({ cwd, read, agent }: Side): Text[] {
    const { place, readFile } = opened(machine, { cwd, read })
    const { texts } = new AgentView(agentById(agent), place, readFile)
    return [texts.systemReplacement, texts.systemAppended, texts.preamble, texts.onRead].flatMap((text) => text ?? [])
  }
  return diffTexts(textsOf(left), textsOf(right), withWrappers)
}

interface Side {
  cwd: string
  read?: string
  agent: string
}

function opened(
  machine: Machine,
  { cwd, read, agents }: PreviewRequest,
): { place: Place; agents: readonly Agent[]; readFile?: string } {
  const chosen = selectAgents(agents)
  const place = openPlace(machine, resolveTyped(machine, machine.home, cwd))
  return { place, agents: chosen, readFile: checkReadFile(place, read && resolveTyped(machine, place.cwd, read)) }
}

function explainerFor(machine: Machine, request: PreviewRequest): Explainer {
  const { place, agents, readFile } = opened(machine, request)
  return new Explainer(place, agents, readFile)
}
