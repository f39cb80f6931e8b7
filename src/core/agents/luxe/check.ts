// Whether a guidance or skill file can be filtered at all, in words for the user.
import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead, unreadable } from '../../agent-kit/verdicts'
import { MAX_BLOCKS, MAX_DEPTH, MAX_PARSED_LENGTH, MAX_PARSED_LINES, type Limit } from '../../formats/markdown-limits'
import type { SourceFile } from '../../text/source-file'
import { number } from '../../text/words'
import { filter, type Filtered } from './filter'

const PARSED_PART = `first ${number(MAX_PARSED_LENGTH)} characters or ${number(MAX_PARSED_LINES)} lines`

export const NOT_UTF8 = unreadable(
  'not UTF-8',
  'It is not saved as UTF-8, so Luxe drops it with no warning.',
  'not-utf8',
)

export const TOO_LONG = unreadable(
  'too long to check',
  `Foreword checks only a file’s ${PARSED_PART} for hidden text, and what Luxe sends of this one depends on the rest.`,
  'too-large',
)

const OVER_LIMIT: Record<Limit, Verdict> = {
  'too-deep': unreadable(
    'nested too deeply',
    `Its Markdown is nested more than ${MAX_DEPTH} levels deep, the most that Foreword parses.`,
    'too-deep',
  ),
  'too-many-blocks': unreadable(
    'too many blocks',
    `Its Markdown has more than ${number(MAX_BLOCKS)} blocks, the most that Foreword parses.`,
    'too-large',
  ),
}

/** The filter's result, or the reason why there is none. */
export function check(file: SourceFile): Filtered | Verdict {
  if (!file.isUtf8) return NOT_UTF8
  const filtered = filter(file)
  return typeof filtered === 'string' ? OVER_LIMIT[filtered] : filtered
}

export function withheldVerdict(why: string): Verdict {
  const reason = `Luxe cannot check it for hidden text, because ${why}. The model gets a one-line notice in its place.`
  return notRead('withheld', reason, 'refused')
}

export function noteDoubt(run: Run, { path }: SourceFile, { doubt }: Filtered): void {
  if (doubt === 'unparsed-rest') {
    run.warn(`Foreword checked only the ${PARSED_PART} of ${run.show(path)}. The rest may make Luxe hide more of it.`)
  } else if (doubt === 'shifting-limit') {
    run.warn(
      `${run.show(path)} is near Luxe’s limit on link definitions, which shifts when labels differ in length. Foreword cannot be sure whether Luxe withholds it.`,
    )
  }
}
