import type { Agent } from '../agent-kit/agent'
import { Run } from '../agent-kit/run'
import type { Skill, Usage } from '../agent-kit/types'
import { agentById, selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import type { Machine, Place } from '../disk/place'
import { AgentView } from '../preview/agent-view'
import type { CountTokens } from '../preview/cost'
import { roughnessOf, type Rough } from '../preview/rough'
import { startupCostOf } from '../preview/startup'
import { folderOf, isScript, namesIn } from '../skills/bundle'
import { catalogOf, type CatalogEntry, type KnownFile, type SkillVerdict } from '../skills/catalog'
import { placeFor } from '../skills/chosen'
import { keyOf } from '../skills/rows'
import { isUsable } from '../skills/standings'
import { number } from '../text/words'

export interface Listing extends Rough {
  agent: string
  skills: number
  tokens: number
  budget?: Usage
  /** How many skills are listed by name only, with a cut description, or not at all. */
  reduced: Record<NonNullable<Skill['listed']>, number>
}

export interface SkillDetail {
  /** Its whole text, as the editor would show it. */
  text: string
  /** By agent id. */
  verdicts: Record<string, SkillVerdict & { tokens: number; canTurnOff: boolean; canTurnOn: boolean }>
  bundled: { path: string; name: string; size?: number; isScript: boolean }[]
  /** Why the bundled files cannot be listed. */
  trouble?: string
}

export interface SkillsRequest {
  /** With none, only the personal skills count. */
  cwd?: string
  agents?: readonly string[]
  known?: readonly KnownFile[]
}

/** Every skill and sub-agent that matters in a folder, with each agent's verdict, and each agent's whole listing there. */
export function skillsIn(
  machine: Machine,
  { cwd, agents, known }: SkillsRequest,
  countTokens?: CountTokens,
): { entries: CatalogEntry[]; listings: Listing[] } {
  const place = placeFor(machine, cwd)
  const views = selectAgents(agents).map((agent) => new AgentView(agent, place))
  const listings = views.map((view): Listing => {
    const { found, listing, budget } = view.skills()
    const skills = found.filter(({ state }) => state === 'offered').length
    const those = (how: Skill['listed']): number => found.filter(({ listed }) => listed === how).length
    const reduced = { 'name-only': those('name-only'), cut: those('cut'), nothing: those('nothing') }
    const { isRough } = roughnessOf(view.agent)
    const tokens = countTokens && (isRough ? startupCostOf(view, countTokens).parts.skills : countTokens(listing))
    return { agent: view.agent.id, skills, tokens: tokens ?? 0, isRough, budget, reduced }
  })
  return { entries: catalogOf(place, views, known), listings }
}

export function skillDetail(
  machine: Machine,
  request: SkillsRequest,
  key: string,
  countTokens: CountTokens,
): SkillDetail {
  const entry = skillsIn(machine, request).entries.find((each) => keyOf(each) === key)
  if (!entry) throw new InputError(`${key} is no longer a skill.`)
  const place = placeFor(machine, request.cwd)
  const { files } = place
  const verdicts = Object.entries(entry.agents).map(([id, verdict]) => {
    return [
      id,
      { ...verdict, ...switchesOf(place, agentById(id), entry, verdict), tokens: countTokens(verdict.entry ?? '') },
    ] as const
  })
  const text = entry.isEntry ? entry.description : (files.text(entry.path) ?? '')
  return {
    text: text.replace(/^\uFEFF|\r(?=\n)/g, ''),
    verdicts: Object.fromEntries(verdicts),
    ...bundledWith(files, entry.path),
  }
}

function switchesOf(
  place: Place,
  { name: agentName, remedies }: Agent,
  { kind, plugin, description }: CatalogEntry,
  verdict: SkillVerdict,
): { canTurnOff: boolean; canTurnOn: boolean } {
  const { name = '', path, state } = verdict
  if (kind === 'sub-agent' || state === 'not-searched') return { canTurnOff: false, canTurnOn: false }
  // A prompt template is usable too, but no setting for skills hides it.
  const isSwitchable = verdict.offered || (isUsable(verdict) && kind === 'skill')
  const canTurnOff = isSwitchable && remedies?.turnOffSkill !== undefined
  const canTurnOn = state === 'disabled' && remedies?.turnOnSkill !== undefined
  if (plugin === undefined) return { canTurnOff, canTurnOn }
  // Some agents switch only a whole plugin.
  const [run, skill] = [new Run(place, agentName), { name, description, path, state, plugin }]
  return {
    canTurnOff: canTurnOff && remedies?.turnOffSkill?.(run, skill) !== undefined,
    canTurnOn: canTurnOn && remedies?.turnOnSkill?.(run, skill).length !== 0,
  }
}

/** A message as the agent would send it, a sentence for each skill that it cuts, and the names of the skills that it could call up. */
export function tryMessage(
  machine: Machine,
  { agent, cwd, message }: { agent: string; cwd?: string; message: string },
): { sent: string; cuts: string[]; names: string[] } {
  const view = new AgentView(agentById(agent), placeFor(machine, cwd))
  const names = view.skills().found.flatMap(({ state, name }) => (state === 'offered' ? name : []))
  const { run } = view
  const earlier = run.limits.length
  const sent = view.agent.messages?.expand(run, message) ?? message
  const cuts = run.limits
    .slice(earlier)
    .flatMap(({ path, used, max, unit }) =>
      path && used > max
        ? `${view.agent.name} cuts ${run.show(path)}, and does not tell the model. Its text has ${number(used)} ${unit}, and at most ${number(max)} are sent.`
        : [],
    )
  return { sent, cuts, names: names.sort() }
}

function bundledWith(files: Files, skillFile: string): Pick<SkillDetail, 'bundled' | 'trouble'> {
  const { path } = files
  const folder = folderOf(files, skillFile)
  try {
    const names = folder ? namesIn(files, folder).filter((name) => name !== path.basename(skillFile)) : []
    const bundled = names.map((name) => {
      const at = path.join(path.dirname(skillFile), name)
      const stat = files.stat(at)
      const file = stat instanceof Failure || stat.kind !== 'file' ? undefined : stat
      return { path: at, name, size: file?.size, isScript: isScript(name, file?.isExecutable) }
    })
    return { bundled }
  } catch (error) {
    return { bundled: [], trouble: (error as Error).message }
  }
}
