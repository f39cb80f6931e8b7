import { isUtf8 } from 'node:buffer'
import {
  editorText,
  InputError,
  number,
  safeToShow,
  withSecretsMasked,
  type Consequences,
  type Contents,
  type NamedPlan,
  type Plan,
} from '../../../core'
import type { Review, Shown } from '../../../shared/editor'
import type { WriteCheck } from '../../writer/writer'

export function shown(contents: Contents): Shown {
  if (contents.kind !== 'file') return { state: contents.kind, text: contents.kind === 'link' ? contents.target : '' }
  return isUtf8(contents.bytes) && !contents.bytes.includes(0)
    ? { state: 'text', text: editorText(contents) }
    : { state: 'binary', text: '' }
}

export function maskedText(contents: Contents): Shown {
  const { state, text } = shown(contents)
  return { state, text: withSecretsMasked(text) }
}

/** What the window and `--dry-run` show of a change. */
export function reviewOf(
  { summary, writes, notes, skipped = [] }: NamedPlan,
  { confirm, warnings, unwritable }: WriteCheck,
  { caveats, ...consequences }: Consequences,
): Omit<Review, 'id'> {
  return {
    summary,
    files: writes.map(({ path, before, after, settings }) => ({
      path,
      before: maskedText(safeToShow(path, before, settings)),
      after: maskedText(safeToShow(path, after, settings)),
    })),
    ...consequences,
    confirm,
    warnings: [...skipped, ...notes, ...warnings, ...caveats],
    skipped,
    unwritable,
  }
}

const MAX_REASONS = 5

/** The error for a plan that writes nothing. */
export function nothingToDo({ notes, skipped = [] }: Plan): InputError {
  const reasons = [...skipped, ...notes]
  const more = reasons.length > MAX_REASONS ? [`And ${number(reasons.length - MAX_REASONS)} more.`] : []
  return new InputError([...reasons.slice(0, MAX_REASONS), ...more].join(' ') || 'There is nothing to change.')
}
