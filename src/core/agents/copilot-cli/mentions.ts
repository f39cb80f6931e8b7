// No real path is this long, and the bound keeps a long run of `@` linear.
const MAX_PATH_LENGTH = 1024
const TRAILING_PUNCTUATION = '.,;:!?)]}'

/** An `@path` at a range of a text. */
export interface Candidate {
  path: string
  from: number
  to: number
}

/**
 * Calls `visit` for each `@path` outside code. It answers whether the path was imported, or `stop`. An `@` inside a
 * path that was not imported can start another, unless that path holds a `/`.
 */
export function scanMentions(text: string, visit: (candidate: Candidate) => boolean | 'stop'): void {
  const marks = /`+|~~~|(?<![\w.-])@/g
  const lastMention = text.lastIndexOf('@')
  let word = { end: 0, pathEnd: 0, lastDot: 0, lastSlash: 0 }

  for (let mark; marks.lastIndex <= lastMention && (mark = marks.exec(text));) {
    const from = mark.index
    if (mark[0] !== '@') {
      marks.lastIndex = endOfCode(text, from, mark[0])
      continue
    }
    if (from >= word.end) word = wordAt(text, from)
    const hasSlash = word.lastSlash > from
    const isPath = hasSlash || word.lastDot > from
    const outcome =
      isPath &&
      word.pathEnd - from <= MAX_PATH_LENGTH &&
      visit({ path: text.slice(from + 1, word.pathEnd), from, to: word.pathEnd })
    if (outcome === 'stop') return
    if (outcome || hasSlash || !isPath) marks.lastIndex = word.end
    else marks.lastIndex = Math.max(marks.lastIndex, word.pathEnd - MAX_PATH_LENGTH)
  }
}

const WORD_END = /[\t-\r \x85\xA0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000`<>"']|$/g

function wordAt(text: string, from: number): { end: number; pathEnd: number; lastDot: number; lastSlash: number } {
  WORD_END.lastIndex = from
  const end = WORD_END.exec(text)?.index ?? text.length
  let pathEnd = end
  while (TRAILING_PUNCTUATION.includes(text.charAt(pathEnd - 1))) pathEnd--
  const path = text.slice(from, pathEnd)
  return { end, pathEnd, lastDot: from + path.lastIndexOf('.'), lastSlash: from + path.lastIndexOf('/') }
}

/** Where the scan goes on after a run of backticks, or three tildes. */
function endOfCode(text: string, from: number, marker: string): number {
  const after = from + marker.length
  if (marker.length >= 3 && startsLine(text, from)) return endOfFence(text, after, marker.slice(0, 3))
  if (marker === '~~~') return after
  const closers = /`+|\n/g
  closers.lastIndex = after
  for (let closer; (closer = closers.exec(text));) {
    if (closer[0] === '\n' || closer[0] === marker) return closers.lastIndex
  }
  return text.length
}

function endOfFence(text: string, from: number, fence: string): number {
  for (let at = text.indexOf(fence, from); at >= 0; at = text.indexOf(fence, at + fence.length)) {
    if (!startsLine(text, at)) continue
    const lineEnd = text.indexOf('\n', at)
    return lineEnd < 0 ? text.length : lineEnd
  }
  return text.length
}

function startsLine(text: string, at: number): boolean {
  let before = at - 1
  while (before >= 0 && /[^\S\n\uFEFF]|\x85/.test(text.charAt(before))) before--
  return before < 0 || text[before] === '\n'
}
