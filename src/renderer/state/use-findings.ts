import type { Input } from '../../shared/api'
import type { FindingGroup } from '../../shared/findings'
import type { Answer } from './answer'
import { useAnswer } from './use-answer'

const PER_GROUP = 200

export function useFindings(filter: Partial<Input<'findings.list'>> | undefined): Answer<FindingGroup[]> {
  return useAnswer('findings.list', filter && { perGroup: PER_GROUP, ...filter }, 'projects.changed')
}
