// From a path to the text that Claude Code makes of it.
import type { Run, SourceDetails } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead, unreadable } from '../../agent-kit/verdicts'
import { Failure } from '../../disk/disk'
import { MAX_BLOCKS, MAX_DEPTH, MAX_PARSED_LENGTH, MAX_PARSED_LINES, type Limit } from '../../formats/markdown-limits'
import { textOf } from '../../text/decode'
import type { SourceFile } from '../../text/source-file'
import { Text } from '../../text/text'
import { number } from '../../text/words'
import { frontMatterOf } from './front-matter'
import { parseCost, scan, type Scan } from './markdown'
import type { FoundMention } from './mentions'

export const MAX_BYTES = 4 * 1024 * 1024
const MAX_PARSED_IN_ALL = 2 * MAX_PARSED_LENGTH
// In a longer text, changed line ends are recorded a stretch at a time, as there may be millions.
const MAX_TRACED_LENGTH = 200_000
const OVERSIZED = 'Claude Code skips any file over 4 MiB, with no warning.'

export interface Cleaned {
  file: SourceFile
  /** Not trimmed. */
  text: Text
  /** An `oversized` file is one that Claude Code drops; an `unparsed` one is past Foreword's own limits. */
  state: 'sent' | 'blank' | 'oversized' | 'unparsed'
  mentions: readonly FoundMention[]
}

/** Reads a file and makes it a source. */
export function readCleaned(run: Run, at: string, details: SourceDetails): Cleaned | undefined {
  const stat = run.files.stat(at)
  const isOversized = !(stat instanceof Failure) && stat.kind === 'file' && stat.size > MAX_BYTES
  if (isOversized) run.limits.push({ path: at, used: stat.size, max: MAX_BYTES, unit: 'bytes' })
  if (isOversized && run.files.open(at) instanceof Failure) {
    return void run.skip(at, notRead('over 4 MiB', OVERSIZED, 'over-limit'), details)
  }
  const file = run.read(at, isOversized ? { ...details, because: OVERSIZED } : details)
  if (!file) return undefined
  if (isOversized) {
    const text = new Text([{ kind: 'removed', text: '', cause: 'limit', file, from: 0, to: file.text.length }])
    return { file, text, state: 'oversized', mentions: [] }
  }

  const found = scanWithinBudget(run, file)
  if (typeof found === 'string') {
    run.skip(at, overLimit(found))
    return { file, text: Text.empty, state: 'unparsed', mentions: [] }
  }
  if (!found.isComplete) {
    run.warn(
      `Foreword parsed only the first ${number(MAX_PARSED_LENGTH)} characters or ${number(MAX_PARSED_LINES)} lines of ${run.show(at)}. The rest may hold comments or imports.`,
    )
  }
  const text = cleaned(file, found)
  return { file, text, state: text.value.trim() === '' ? 'blank' : 'sent', mentions: found.mentions }
}

/** Whether Claude Code would get any text from a file. */
export function hasText(file: SourceFile | Failure): boolean {
  if (file instanceof Failure || file.bytes.length > MAX_BYTES) return false
  const found = scan(file)
  return typeof found === 'string' || cleaned(file, found).value.trim() !== ''
}

const parsedSoFar = new WeakMap<Run, number>()

function scanWithinBudget(run: Run, file: SourceFile): Scan | Limit {
  const total = (parsedSoFar.get(run) ?? 0) + parseCost(file)
  if (total <= MAX_PARSED_IN_ALL) {
    parsedSoFar.set(run, total)
    return scan(file)
  }
  run.warn(
    `Foreword parses ${number(MAX_PARSED_IN_ALL)} characters of Markdown for one preview. Files past that keep their comments here, and their imports are not followed.`,
  )
  return { comments: [], mentions: [], isComplete: true }
}

function cleaned(file: SourceFile, { comments }: Scan): Text {
  const body = textOf(file).remove(0, frontMatterOf(file).bodyStart, 'front-matter')
  if (comments.length === 0) return body
  const text = body.edit(comments.map((span) => ({ ...span, cause: 'comment' })))
  if (text.value.length <= MAX_TRACED_LENGTH) return text.replace(/\r\n?/g, '\n', 'space')
  return text.replace(/\r[^]{0,4096}\n?/g, (stretch) => stretch.replace(/\r\n?/g, '\n'), 'many-changes')
}

function overLimit(limit: Limit): Verdict {
  const most = 'the most that Foreword parses'
  return limit === 'too-deep'
    ? unreadable('nested too deeply', `Its Markdown is nested more than ${MAX_DEPTH} levels deep, ${most}.`, 'too-deep')
    : unreadable('too many blocks', `Its Markdown has more than ${number(MAX_BLOCKS)} blocks, ${most}.`, 'too-large')
}
