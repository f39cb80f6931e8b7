import type { Run } from '../../agent-kit/run'
import { textOf } from '../../text/decode'
import type { SourceFile } from '../../text/source-file'
import { wrap, type Edit, type Text } from '../../text/text'
import { check, noteDoubt, TOO_LONG, withheldVerdict } from './check'
import { keptRanges } from './cuts'
import { WITHHELD } from './withheld'

const MAX_CODE_POINTS = 24_000
// Past the cap nothing is sent anyway, so a flood of cuts there is shown as lost to the cap.
const MAX_CUTS_PAST_CAP = 1_000

/** A guidance file filtered and capped, or undefined if it is left out. The note on a cut calls it `name`. */
export function sentText(run: Run, file: SourceFile, name: string): Text | undefined {
  const filtered = check(file)
  if ('fate' in filtered) return void run.skip(file.path, filtered)
  const { cuts, length, withheld } = filtered
  const { text } = file
  const { used, capAt } = measure(text, cuts)
  if (!withheld && length < text.length && (capAt ?? Infinity) >= length) return void run.skip(file.path, TOO_LONG)

  noteDoubt(run, file, filtered)
  if (withheld) {
    run.skip(file.path, withheldVerdict(withheld))
    return textOf(file).edit([{ from: 0, to: text.length, cause: 'withheld', insert: WITHHELD }])
  }
  run.limits.push({ path: file.path, used, max: MAX_CODE_POINTS, unit: 'characters' })
  if (capAt === undefined) return textOf(file).edit(cuts)
  const kept = textOf(file).edit(withCap(cuts, capAt, text.length))
  return wrap`${kept}\n\n[\u2026 truncated at ${String(MAX_CODE_POINTS)} characters. Read \`${name}\` directly for the rest.]`
}

/** How many code points the cuts leave, and the offset of the first one past the cap. */
function measure(text: string, cuts: readonly Edit[]): { used: number; capAt?: number } {
  let used = 0
  let capAt: number | undefined
  for (const [from, to] of keptRanges(text.length, cuts)) {
    for (let at = from; at < to; at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1) {
      if (used++ === MAX_CODE_POINTS) capAt = at
    }
  }
  return { used, capAt }
}

function* withCap(cuts: readonly Edit[], capAt: number, length: number): Iterable<Edit> {
  yield* cuts.filter(({ from }) => from < capAt)
  let from = capAt
  for (const cut of cuts.filter((cut) => cut.from >= capAt).slice(0, MAX_CUTS_PAST_CAP)) {
    yield { from, to: cut.from, cause: 'limit' }
    yield cut
    from = cut.to
  }
  yield { from, to: length, cause: 'limit' }
}
