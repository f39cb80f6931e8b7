import { SPACE } from '../../text/space'
import type { Edit } from '../../text/text'

/** Turns hidden spans into ranges to cut, in order and apart. A span alone on its lines takes the lines with it. */
export function cutsFor(text: string, spans: readonly Edit[]): Edit[] {
  const cuts: Edit[] = []
  let done = 0
  let lastKept = ''
  for (const span of [...spans].sort((a, b) => a.from - b.from)) {
    if (span.to <= done) continue
    const { from, to } = widened(text, span)
    lastKept = (lastKept + text.slice(Math.max(done, from - 2), from)).slice(-2)
    const leavesDoubleGap = text[from - 1] === '\n' && lastKept === '\n\n' && text[to] === '\n'
    const cut = { from: Math.max(from, done), to: leavesDoubleGap ? to + 1 : to, cause: span.cause }
    cuts.push(cut)
    done = cut.to
  }
  return cuts
}

function widened(text: string, span: Edit): Edit {
  const isSpace = (at: number): boolean => text[at] !== '\n' && SPACE.unicode.test(text.charAt(at))
  let { from, to } = span
  while (isSpace(from - 1)) from--
  while (isSpace(to)) to++
  const isAlone = (text[from - 1] ?? '\n') === '\n' && (text[to] ?? '\n') === '\n'
  return isAlone ? { ...span, from, to: Math.min(to + 1, text.length) } : span
}

/** The ranges of a text that lie between cuts. */
export function* keptRanges(length: number, cuts: readonly Edit[]): Iterable<[from: number, to: number]> {
  let from = 0
  for (const cut of cuts) {
    yield [from, cut.from]
    from = cut.to
  }
  yield [from, length]
}
