import { create } from 'zustand'
import type { SkillRow, SkillVerdict } from '../../../core'
import type { Catalog } from '../../../shared/skills'
import { REDUCED, STATES } from '../../parts/skills/states'
import { anyText, oneOf, sortedBy } from '../../state/address-fields'
import type { Answer } from '../../state/answer'
import { agentId, useApp } from '../../state/app'
import { projectName } from '../../state/projects'
import { keepInAddress } from '../../state/route'
import { useAnswer } from '../../state/use-answer'
import type { Sorting } from '../../ui/sort-heading'

export interface SkillView {
  tab: 'skills' | 'commands' | 'sub-agents' | 'message'
  /** The folder whose verdicts are shown. With none, each skill is judged in its own. */
  cwd?: string
  query: string
  /** One of the rows' `originOf`, or empty for all. */
  project: string
  agent: string
  state: SkillVerdict['state'] | NonNullable<SkillVerdict['listed']> | 'invalid' | ''
  sorting: Sorting
  selected: string[]
}

export const useSkills = create<SkillView>(() => ({
  tab: 'skills',
  query: '',
  project: '',
  agent: '',
  state: '',
  sorting: { by: 'name', isDescending: false },
  selected: [],
}))

keepInAddress(['skills'], useSkills, {
  tab: oneOf(['skills', 'commands', 'sub-agents', 'message']),
  query: anyText,
  project: anyText,
  agent: agentId,
  state: oneOf([...Object.keys({ ...STATES, ...REDUCED }), 'invalid'] as SkillView['state'][]),
  sorting: sortedBy('name', 'always', 'loaded'),
})
keepInAddress(['skills', 'skill'], useSkills, { cwd: anyText })

export function useCatalog(): Answer<Catalog> {
  const agents = useApp(({ settings }) => settings.agents)
  const cwd = useSkills((view) => view.cwd)
  return useAnswer('skills.catalog', { cwd, agents }, cwd ? 'preview.stale' : ['projects.changed', 'preview.stale'])
}

export function tabOf({ kind }: SkillRow): SkillView['tab'] {
  return kind === 'command' ? 'commands' : kind === 'sub-agent' ? 'sub-agents' : 'skills'
}

export const originOf = ({ plugin, project }: SkillRow): string => (plugin === undefined ? project : `plugin:${plugin}`)

export const originName = ({ plugin, project }: SkillRow): string =>
  plugin === undefined ? projectName(project) : `${plugin} plugin`

/** Its last two parts, as in `owner/repo`. */
export const shortSource = (source: string): string =>
  source
    .replace(/\.git$/, '')
    .split(/[\\/]/)
    .slice(-2)
    .join('/')

export interface ListedSkill extends SkillRow {
  /** What its row shows, in lower case, for searching. */
  words: string
  /** All of its name, itself included. */
  copies: SkillRow[]
}

/** Sorted, with the copies of one name together. */
export function prepare(rows: readonly SkillRow[], { by, isDescending }: Sorting): ListedSkill[] {
  const groups = new Map<string, SkillRow[]>()
  for (const row of rows) {
    const name = `${tabOf(row)} ${row.name.toLowerCase()}`
    groups.set(name, [...(groups.get(name) ?? []), row])
  }
  const cost = (group: SkillRow[]): number =>
    by === 'name' ? 0 : Math.max(...group.map((row) => row.cost[by as 'always' | 'loaded']))
  return [...groups]
    .sort(([nameA, a], [nameB, b]) => (isDescending ? -1 : 1) * (cost(a) - cost(b) || (nameA < nameB ? -1 : 1)))
    .flatMap(([, group]) =>
      // The spread comes last, so that all rows get one shape, which is many times quicker to search.
      group.map((row) => ({
        words:
          `${row.name} ${row.description} ${originName(row)} ${row.origin ? shortSource(row.origin.source) : ''}`.toLowerCase(),
        copies: group,
        ...row,
      })),
    )
}

/** By the words that a row shows, or by a full path that it lies under. */
export function search(rows: ListedSkill[], query: string): ListedSkill[] {
  const words = query.toLowerCase().match(/\S+/g) ?? []
  const start = query.trim()
  if (start === '') return rows
  const isPath = /[\\/]/.test(start)
  return rows.filter((row) => words.every((word) => row.words.includes(word)) || (isPath && row.path.startsWith(start)))
}

export function narrow(
  rows: readonly ListedSkill[],
  { tab, project, agent, state }: Pick<SkillView, 'tab' | 'project' | 'agent' | 'state'>,
): ListedSkill[] {
  function hasState({ agents, problems }: SkillRow): boolean {
    if (state === 'invalid') return problems.length > 0
    if (!agent && state === '') return true
    const verdicts = agent ? [agents[agent] ?? []].flat() : Object.values(agents)
    const states = verdicts.flatMap((verdict) => [verdict.state, verdict.listed])
    return states.includes(state || 'offered') || (state === 'not-searched' && states.length === 0)
  }
  return rows.filter((row) => tabOf(row) === tab && (project === '' || originOf(row) === project) && hasState(row))
}
