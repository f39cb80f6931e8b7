// The ordinary text of a paragraph, in the pieces that its markup leaves.
import { readInline, weightOf } from './markdown-inline'
import type { Passage, Span } from './markdown-syntax'

interface Delimiter extends Span {
  mark: string
  length: number
  opens: boolean
  closes: boolean
}

/** Code, HTML, escapes, images, link targets and emphasis marks are left out, and each ends a run. */
export function textRuns(passage: Passage, labels: ReadonlySet<string>): Passage[] {
  const { text, offset } = passage
  const markup: Span[] = []
  const delimiters: Span[] = []
  const linkDelimiters: Span[][] = []
  readInline({ text, offset: 0 }, labels, { html: [], references: [], markup, delimiters, linkDelimiters })
  const emphasis = [delimiters, ...linkDelimiters].flatMap((spans) => emphasisMarks(text, spans))
  const hardBreaks = Array.from(text.matchAll(/\\\n/g), ({ index }) => ({ from: index, to: index + 2 }))
  const gaps = [...markup, ...hardBreaks, ...emphasis].sort((a, b) => a.from - b.from)

  const runs: Passage[] = []
  let done = 0
  for (const { from, to } of [...gaps, { from: text.length, to: text.length }]) {
    if (from > done) runs.push({ text: text.slice(done, from), offset: offset + done })
    done = Math.max(done, to)
  }
  return runs
}

/** The marks that find a partner. The others are ordinary text. */
function emphasisMarks(text: string, spans: readonly Span[]): Span[] {
  const marks: Span[] = []
  const openers: Delimiter[] = []
  // Where the last vain search for each kind of closer began, so that no opener is tried twice for it.
  const floors = new Map<string, number>()

  function partnerOf(closer: Delimiter): Delimiter | undefined {
    const kind = `${closer.mark}${closer.length % 3}${closer.opens}`
    const floor = floors.get(kind) ?? 0
    for (let at = openers.length - 1, opener; (opener = openers[at]) && opener.from >= floor; at--) {
      if (!pairs(opener, closer)) continue
      openers.length = at
      return opener
    }
    floors.set(kind, closer.from)
    return undefined
  }

  for (const span of spans) {
    const run = delimiterAt(text, span)
    for (let opener; run.closes && run.from < run.to && (opener = partnerOf(run));) {
      const used = Math.min(opener.to - opener.from, run.to - run.from)
      marks.push({ from: opener.to - used, to: opener.to }, { from: run.from, to: run.from + used })
      opener.to -= used
      run.from += used
      if (opener.from < opener.to) openers.push(opener)
    }
    if (run.opens && run.from < run.to) openers.push(run)
  }
  return marks
}

function delimiterAt(text: string, { from, to }: Span): Delimiter {
  const mark = text.charAt(from)
  const [before, after] = [weightOf(text.charAt(from - 1)), weightOf(text.charAt(to))]
  const isInert = mark === '_' && before === 2 && after === 2
  const opens = !isInert && after > 0 && after >= before
  const closes = !isInert && before > 0 && before >= after
  return { from, to, mark, length: to - from, opens, closes }
}

/** CommonMark's rule of three keeps `*a**b*` from closing at its middle. */
function pairs(opener: Delimiter, closer: Delimiter): boolean {
  const isAmbiguous = opener.closes || closer.opens
  const makesThree = (opener.length + closer.length) % 3 === 0 && closer.length % 3 !== 0
  return opener.mark === closer.mark && !(isAmbiguous && makesThree)
}
