import { create } from 'zustand'
import type { SkillRow, SkillVerdict } from '../../../core'
import type { Catalog } from '../../../shared/skills'
import type { Answer } from '../../state/answer'
import { useApp } from '../../state/app'
import { useAnswer } from '../../state/use-answer'
import type { Sorting } from '../../ui/sort-heading'

export interface SkillView {
  tab: 'skills' | 'commands' | 'message'
  /** The folder whose verdicts are shown. With none, each skill is judged in its own. */
  cwd?: string
  query: string
  project: string
  agent: string
  state: SkillVerdict['state'] | 'invalid' | ''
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

export function useCatalog(): Answer<Catalog> {
  const agents = useApp(({ settings }) => settings.agents)
  const cwd = useSkills((view) => view.cwd)
  return useAnswer('skills.catalog', { cwd, agents }, cwd ? 'preview.stale' : 'projects.changed')
}

export interface ListedSkill extends SkillRow {
  /** Lower case, for searching. */
  words: string
  /** All of its name, itself included. */
  copies: SkillRow[]
}

/** Sorted, with the copies of one name together. */
export function prepare(rows: readonly SkillRow[], { by, isDescending }: Sorting): ListedSkill[] {
  const groups = new Map<string, SkillRow[]>()
  for (const row of rows) {
    const name = `${row.kind === 'command'} ${row.name.toLowerCase()}`
    groups.set(name, [...(groups.get(name) ?? []), row])
  }
  const cost = (group: SkillRow[]): number =>
    by === 'name' ? 0 : Math.max(...group.map((row) => row.cost[by as 'always' | 'loaded']))
  return [...groups]
    .sort(([nameA, a], [nameB, b]) => (isDescending ? -1 : 1) * (cost(a) - cost(b) || (nameA < nameB ? -1 : 1)))
    .flatMap(([, group]) =>
      // The spread comes last, so that all rows get one shape, which is many times quicker to search.
      group.map((row) => ({
        words: `${row.name} ${row.description} ${row.path}`.toLowerCase(),
        copies: group,
        ...row,
      })),
    )
}

export function search(rows: ListedSkill[], query: string): ListedSkill[] {
  const words = query.toLowerCase().match(/\S+/g) ?? []
  return words.reduce((left, word) => left.filter((row) => row.words.includes(word)), rows)
}

export function narrow(
  rows: readonly ListedSkill[],
  { tab, project, agent, state }: Pick<SkillView, 'tab' | 'project' | 'agent' | 'state'>,
): ListedSkill[] {
  function hasState({ agents, problems }: SkillRow): boolean {
    if (state === 'invalid') return problems.length > 0
    if (agent) return (agents[agent]?.state ?? 'not-searched') === (state || 'offered')
    if (state === '') return true
    const states = Object.values(agents).map((verdict) => verdict.state)
    return states.includes(state) || (state === 'not-searched' && states.length === 0)
  }
  return rows.filter(
    (row) =>
      (row.kind === 'command') === (tab === 'commands') && (project === '' || row.project === project) && hasState(row),
  )
}
