import type { Coverage } from '../../core'
import type { Input } from '../../shared/api'
import type { FindingGroup } from '../../shared/findings'
import { useActivityAnswer } from './activity'
import type { Answer } from './answer'
import { useAnswer } from './use-answer'

const PER_GROUP = 200

export function useFindings(filter: Partial<Input<'findings.list'>> | undefined): Answer<FindingGroup[]> {
  return useAnswer('findings.list', filter && { perGroup: PER_GROUP, ...filter }, 'projects.changed')
}

export interface WeighedGroup extends FindingGroup {
  /** How many of the recent runs it touched, if any. */
  touched?: { runs: number; of: Coverage }
}

/** Those that touched the most runs come first. Without consent, the order stays. */
export function useWeighed(groups: FindingGroup[] | undefined, project?: string): WeighedGroup[] | undefined {
  const { value: weights } = useActivityAnswer('activity.weights', { project }, ['projects.changed'])
  if (!weights) return groups
  return groups
    ?.map((group) => {
      const runs = weights.byGroup[group.group]
      return { ...group, touched: runs ? { runs, of: weights.coverage } : undefined }
    })
    .sort((a, b) => (b.touched?.runs ?? 0) - (a.touched?.runs ?? 0))
}
