import type { CopyAt, SectionRow } from '../../../core'
import type { Review } from '../../../shared/editor'
import { review } from '../../parts/changes/review'
import { listChange } from '../../parts/library/to-commit'
import { call } from '../../state/api'
import { attempt } from '../../state/app'
import type { Selection } from './store'

export const copyAt = ({ section, path, project }: SectionRow): CopyAt => ({ section, path, project })

/** A copy that is behind has a reason only if it cannot be written. */
export const canUpdate = ({ state, reason }: SectionRow): boolean => state === 'behind' && reason === undefined

/** The usual review, after which the screen lists what there is to commit. */
export function reviewHere(
  planned: Promise<Review>,
  onApplied?: () => void,
  onCancel?: () => void,
): Promise<'handed-on'> {
  function applied(id?: string): void {
    listChange(id)
    onApplied?.()
  }
  return review(planned, applied, onCancel)
}

export const propose = (planned: Promise<Review>): void => attempt(reviewHere(planned))

export function update({ section, project }: Selection): void {
  propose(call('library.planUpdate', { section, projects: project === undefined ? undefined : [project] }))
}

export const remove = (rows: SectionRow[]): void => propose(call('library.planRemove', { copies: rows.map(copyAt) }))

export const detach = (rows: SectionRow[]): void => propose(call('library.planDetach', { copies: rows.map(copyAt) }))
