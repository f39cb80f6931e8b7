import { perContents } from '../../text/source-file'

// One more than a preview follows, so that the limit is reached and named.
const MAX_MENTIONS = 10_001

/** An `@path` outside code. */
export interface Written {
  from: number
  to: number
  target: string
}

export const mentionsIn = perContents(({ text }): Written[] => {
  const found: Written[] = []
  if (!text.includes('@')) return found
  const spans = codeSpans(text)
  let span: [from: number, to: number] | void = [0, 0]
  for (const { index: from, 0: word } of text.matchAll(/(?<![^ \t\r\n])@[A-Za-z./][^ \t\r\n]*/g)) {
    while (span && span[1] <= from) span = spans.next().value
    if (span && span[0] <= from) continue
    if (found.push({ from, to: from + word.length, target: word.slice(1) }) === MAX_MENTIONS) break
  }
  return found
})

interface Ticks {
  from: number
  length: number
}

/**
 * Code opens with as many of a run's backticks as come again anywhere later, the rest of that run included.
 * A regular expression says so in one line, but takes quadratic time or worse.
 */
function* codeSpans(text: string): Generator<[from: number, to: number], void> {
  const longest = longestFromThereOn(text)
  for (let open = nextTicks(text, 0); open;) {
    while ((longest.at(-1)?.from ?? Infinity) <= open.from) longest.pop()
    const half = open.length >> 1
    const length = Math.max(half, Math.min(open.length, longest.at(-1)?.length ?? 0))
    let close = length === half ? { from: open.from + half, length } : nextTicks(text, open.from + open.length)
    while (close && close.length < length) close = nextTicks(text, close.from + close.length)
    if (!close || length === 0) return
    yield [open.from, close.from + length]
    open = nextTicks(text, close.from + length)
  }
}

/** The runs that are longer than every later one, last first. */
function longestFromThereOn(text: string): Ticks[] {
  const runs: Ticks[] = []
  for (let ticks = nextTicks(text, 0); ticks; ticks = nextTicks(text, ticks.from + ticks.length)) {
    while ((runs.at(-1)?.length ?? Infinity) <= ticks.length) runs.pop()
    runs.push(ticks)
  }
  return runs.reverse()
}

function nextTicks(text: string, start: number): Ticks | undefined {
  const from = text.indexOf('`', start)
  if (from < 0) return undefined
  let to = from + 1
  while (text[to] === '`') to++
  return { from, length: to - from }
}
