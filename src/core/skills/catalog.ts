import type { Skill, SkillState } from '../agent-kit/types'
import { failed } from '../agent-kit/verdicts'
import { Failure } from '../disk/disk'
import type { Place } from '../disk/place'
import type { AgentView } from '../preview/agent-view'
import { definitionsIn } from '../preview/definitions'
import { inSkill } from '../preview/void-keys'
import { perContents } from '../text/source-file'
import type { Origin } from './origins/locks'
import { formatProblems, readSkillFile } from './skill-file'

/** What one agent makes of one skill in one folder. */
export interface SkillVerdict extends Partial<Pick<Skill, 'name' | 'path' | 'other' | 'entry' | 'listed' | 'isRace'>> {
  /** It is among the `skills` of the agent's preview. */
  offered: boolean
  state: SkillState | 'not-searched'
  /** Given unless it is sure to be offered whole. */
  reason?: string
  /** What its front matter asks for in vain. */
  warning?: string
}

/** One real file, or one entry of a settings file. */
export interface CatalogEntry {
  name: string
  description: string
  /** With links resolved. For an entry, the settings file. */
  path: string
  /** Every path that it was reached by. */
  paths: string[]
  kind: 'skill' | 'command' | 'entry' | 'sub-agent'
  /** It has no file of its own. */
  isEntry?: boolean
  /** The name of the plugin that brings it. */
  plugin?: string
  /** Where a lock file says that it came from. Only a whole catalog has it. */
  origin?: Origin
  /** How a skill breaks the Agent Skills format. */
  problems: string[]
  /** By agent id. */
  agents: Record<string, SkillVerdict>
}

// When an agent meets one file by several paths, the best outcome is its verdict.
const BEST_FIRST: readonly SkillState[] = [
  'offered',
  'explicit',
  'disabled',
  'untrusted',
  'rejected',
  'shadowed',
  'skipped',
]

export const bestFirst = (a: Skill, b: Skill): number => BEST_FIRST.indexOf(a.state) - BEST_FIRST.indexOf(b.state)

const read = perContents(({ text }) => readSkillFile(text))

function metBy(view: AgentView): Skill[] {
  const { found, prompts = [] } = view.skills()
  const asSkills = prompts.map(({ name, description, path }): Skill => {
    return {
      name,
      description,
      path,
      isCommand: true,
      state: 'explicit',
      reason: `It is a prompt template: type \`/${name}\`.`,
    }
  })
  return [...found, ...asSkills].sort(bestFirst)
}

function voidKeysOf({ agent, place }: AgentView, skill: Skill): string | undefined {
  const file = skill.path !== undefined && skill.state === 'offered' && place.files.open(skill.path)
  const keys = file && !(file instanceof Failure) ? inSkill(agent, file, skill) : []
  return keys.map(({ message, remedy }) => `${message(agent.name, 's')} ${remedy}`).join(' ') || undefined
}

/** A sub-agent is listed and judged as a skill is. */
function subAgentsOf(view: AgentView): Skill[] {
  return definitionsIn(view)
    .flatMap(({ kind, name, description = '', file, path, state, reason, other, entry, plugin }): Skill | [] => {
      if (kind !== 'sub-agent') return []
      const known = BEST_FIRST.find((each) => each === state) ?? 'skipped'
      return { name, description, path: file, definedIn: path, state: known, reason, other, entry, plugin }
    })
    .sort(bestFirst)
}

/** A file to give verdicts on, even if no agent comes across it. */
export interface KnownFile {
  kind: string
  path: string
}

/**
 * Every skill and sub-agent that these looks at one place came across, and those in `known`, with each agent's verdict.
 * The verdicts are the previews' own.
 */
export function catalogOf(place: Place, views: readonly AgentView[], known: readonly KnownFile[] = []): CatalogEntry[] {
  const pathsOf = (...kinds: string[]): string[] =>
    known.flatMap(({ kind, path }) => (kinds.includes(kind) ? path : []))
  return [
    ...gathered(place, views, pathsOf('skill', 'command'), metBy, describe),
    ...gathered(place, views, pathsOf('sub-agent'), subAgentsOf, describeSubAgent),
  ]
}

function gathered(
  place: Place,
  views: readonly AgentView[],
  known: readonly string[],
  foundBy: (view: AgentView) => Skill[],
  entryOf: typeof describe,
): CatalogEntry[] {
  const entries = new Map<string, CatalogEntry>()
  function entryFor(path: string, met?: Skill): CatalogEntry {
    const real = place.files.realPath(path) ?? path
    const key = met?.definedIn && !met.path ? `${real}\0${met.name}` : real
    const entry = entries.get(key) ?? entryOf(place, real, path, met)
    entry.plugin ??= met?.plugin
    if (!entry.paths.includes(path)) entry.paths.push(path)
    entries.set(key, entry)
    return entry
  }

  for (const view of views) {
    for (const skill of foundBy(view)) {
      const { name, path, definedIn = '', state, reason, other, entry, listed, isRace } = skill
      entryFor(path ?? definedIn, skill).agents[view.agent.id] ??= {
        offered: state === 'offered',
        state,
        name,
        path,
        reason,
        other,
        entry,
        listed,
        isRace,
        warning: foundBy === metBy ? voidKeysOf(view, skill) : undefined,
      }
    }
  }
  for (const path of known) entryFor(path)
  return [...entries.values()].map((entry) => ({
    ...entry,
    agents: Object.fromEntries(views.map(({ agent }) => [agent.id, entry.agents[agent.id] ?? notSearched(agent.name)])),
  }))
}

function notSearched(agent: string): SkillVerdict {
  return { offered: false, state: 'not-searched', reason: `It is not in a folder that ${agent} searches from here.` }
}

/** In `ship.prompt.md`, the ending has two parts. */
const nameOfFile = (stem: string): string => stem.replace(/(?<=.)\.(prompt|agent)$/, '')

function describeSubAgent({ path }: Place, real: string, reached: string, met: Skill | undefined): CatalogEntry {
  const { name = nameOfFile(path.parse(reached).name), description = '' } = met ?? {}
  const isEntry = met && !met.path ? true : undefined
  return { kind: 'sub-agent', isEntry, name, description, path: real, paths: [], problems: [], agents: {} }
}

function describe({ files, path }: Place, real: string, reached: string, met: Skill | undefined): CatalogEntry {
  const base = { path: real, paths: [], problems: [], agents: {} }
  if (met && !met.path) return { ...base, kind: 'entry', isEntry: true, name: met.name, description: met.description }

  const isSkill = /^skill\.md$/i.test(path.basename(reached))
  const kind = isSkill || (met && !met.isCommand) ? 'skill' : 'command'
  const fallback = isSkill ? path.basename(path.dirname(real)) : nameOfFile(path.parse(reached).name)
  const file = files.open(real)
  if (file instanceof Failure)
    return { ...base, kind, name: fallback, description: '', problems: [failed(file).reason] }

  const skillFile = read(file)
  const { name, description } = skillFile.fields ?? {}
  const problems = file.isUtf8 ? formatProblems(skillFile, fallback) : ['It is not saved as UTF-8.']
  return {
    ...base,
    kind,
    name: kind === 'skill' && typeof name === 'string' && name !== '' ? name : (met?.name ?? fallback),
    description: typeof description === 'string' ? description.trim() : (met?.description ?? ''),
    problems: kind === 'skill' ? problems : [],
  }
}
