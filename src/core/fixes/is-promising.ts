// Whether a fix is worth naming. A whole proof would double the time of a check, so this only plans it.
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import type { Audit } from '../findings/audit'
import type { Finding, FixKind } from '../findings/types'
import { AgentView } from '../preview/agent-view'
import { identityOf, reaches } from '../preview/arrival'
import { planFix } from './planners'

export function* isPromising(audit: Audit, finding: Finding, means: FixKind): Task<boolean> {
  const { top } = audit
  const { id, path, folder, agents } = finding
  // A move of sections is on offer only where it would mend the cut.
  if (id === 'cut' && means === 'files') return true
  // One folder's bridge is enough to tell, where the whole fix would make one in each.
  const sample: Finding = id === 'nothing-arrives' ? { ...finding, id: 'never-arrives' } : finding
  try {
    const { writes } = yield* planFix(top.machine, audit, sample, means)
    if (writes.length === 0 || means === 'files') return writes.length > 0
    // An agent may not heed a project's settings, as in a folder that it does not trust.
    const after = top.at(folder).after(writes)
    const real = top.files.realPath(path)
    return audit.visitors
      .filter(({ agent }) => agents.includes(agent.id))
      .flatMap(({ agent }) => new AgentView(agent, after).sources())
      .some((source) => identityOf(source) === real && reaches(source) && (id !== 'cut' || source.fate !== 'cut'))
  } catch (error) {
    if (error instanceof InputError) return false
    throw error
  }
}
