// A file with its includes, and what the limit on each file leaves of them.
import type { ImportBudget } from '../../agent-kit/import-budget'
import { bodyStart } from '../../agent-kit/loose-front-matter'
import type { Run, SourceDetails } from '../../agent-kit/run'
import type { LineRange } from '../../agent-kit/types'
import { failed } from '../../agent-kit/verdicts'
import { Failure } from '../../disk/disk'
import { expandHome } from '../../disk/paths'
import { perContents, type SourceFile } from '../../text/source-file'
import { resolved } from './places'

export const MAX_BYTES = 24_000

/** What one file adds to a rule. */
export interface Piece {
  file: SourceFile
  /** What the limit leaves. */
  text: string
  lost?: LineRange
  details?: SourceDetails
}

/** The docs do not say whether one in a span or block of code counts, so no claim is made about it. */
const includesIn = perContents(({ text }) =>
  text.includes('@[')
    ? [...text.matchAll(/^```[^]*?(?:^```|(?![^]))|`[^`\n]*`|@\[[^\]\n]{0,200}\]\(([^)\n]{1,1024})\)/gm)].filter(
        ([, path]) => path,
      )
    : [],
)

/** The file from `start` on, then each file that it includes. `bytes` is their size before the cut. */
export function expand(
  run: Run,
  file: SourceFile,
  start: number,
  budget: ImportBudget,
): { own: Piece; included: Piece[]; bytes: number } {
  let bytes = 0
  function add(piece: Piece, from: number, to: number): void {
    const text = piece.file.text.slice(from, to)
    const room = Math.max(0, MAX_BYTES - bytes)
    const size = Buffer.byteLength(text)
    bytes += size
    const kept = size <= room ? text : wholeLines(text, room)
    piece.text += kept
    if (!/\S/.test(text.slice(kept.length))) return
    piece.lost ??= { from: piece.file.lineAt(from + kept.length), to: piece.file.lineAt(piece.file.text.length - 1) }
  }

  const own: Piece = { file, text: '' }
  const included: Piece[] = []
  let done = start
  for (const { 0: text, 1: written = '', index } of includesIn(file)) {
    const at = resolved(run, run.path.dirname(file.path), expandHome(run.path, run.home, written.trim()))
    if (index < start || at === undefined || budget.isSpent) continue
    const details = { importedBy: file.path, mention: { line: file.lineAt(index), text } }
    const target = run.files.open(at)
    if (!budget.take(at, target instanceof Failure ? 0 : target.bytes.length, details)) break
    if (target instanceof Failure) {
      run.skip(at, failed(target), details)
      continue
    }
    if (includesIn(target).length > 0) {
      run.warn(`${run.show(at)} has includes of its own. The docs do not say whether those nest, so they are left out.`)
    }
    const piece = { file: target, text: '', details }
    add(own, done, index)
    add(piece, bodyStart(target), target.text.length)
    included.push(piece)
    done = index + text.length
  }
  add(own, done, file.text.length)
  warnOfBareMention(run, file)
  return { own, included, bytes }
}

/** Users report that the cut falls at a line end. */
function wholeLines(text: string, room: number): string {
  const kept = Buffer.from(text.slice(0, room)).subarray(0, room).toString()
  return kept.slice(0, kept.lastIndexOf('\n') + 1 || undefined)
}

const bareMentionIn = perContents(({ text }) => /(?<!\S)@([\w.][\w./-]{0,200}\.md)\b/.exec(text)?.[1])

function warnOfBareMention(run: Run, file: SourceFile): void {
  const written = bareMentionIn(file)
  if (written === undefined || !run.files.isFile(run.path.join(file.path, '..', written))) return
  run.warn(
    `By the docs, \`@${written}\` in ${run.show(file.path)} is only made an absolute path, though users report that CLI 1.1.4 put in the file’s text. \`@[label](${written})\` includes it.`,
  )
}
