import { code } from '../text/words'
import type { Plugin } from './extras'
import type { SkillState } from './types'

/** The state and the reason of whatever a plugin brings, unless it loads. */
export function whyNotLoaded({ id, state, reason }: Plugin): { state: SkillState; reason: string } | undefined {
  if (state === 'loaded') return undefined
  return {
    state: state === 'failed' ? 'skipped' : state,
    reason: `It comes from ${code(id)}, which does not load. ${reason}`,
  }
}
