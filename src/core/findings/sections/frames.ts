// What comes in pairs round some text, across headings: a tool's marker comments, and tags such as `<details>`.
import { perContents } from '../../text/source-file'
import { isMarker } from '../marker-comments'
import { proseOf } from '../texts'

const MAX_FRAMES = 2000
const EDGE = /^\uFEFF? {0,3}(?:<!--([^\n]{1,220}?)-->|<(\/?[a-z][\w-]{0,40})(?:\s[^<>\n]{0,200})?>)(.*)/gim
const EDGE_WORD = /^(?:begin|start|end|stop)$/
const TO_A_LINTER = /^\s*(?:markdownlint|prettier|vale|cspell|textlint|eslint|dprint)\b/i

/** Both are the starts of lines. */
export interface Frame {
  opens: number
  closes: number
  /** A tool writes what lies between. */
  isManaged: boolean
}

/** The name that a comment shares with its partner. */
function edgeOf(comment: string): { name: string; closes: boolean } {
  const words: string[] =
    comment
      .toLowerCase()
      .replace('tocstop', 'toc stop')
      .match(/[a-z\d]+/g) ?? []
  const closes = comment.trim().startsWith('/') || words.includes('end') || words.includes('stop')
  return { name: `!${words.find((word) => !EDGE_WORD.test(word)) ?? ''}`, closes }
}

export const framesOf = perContents((file): Frame[] => {
  const frames: Frame[] = []
  const open = new Map<string, number[]>()
  for (const { index, 1: comment, 2: tag = '', 3: rest = '' } of proseOf(file).matchAll(EDGE)) {
    if (comment === undefined ? rest.includes(`</${tag}>`) : !isMarker(comment)) continue
    const { name, closes } = comment ? edgeOf(comment) : { name: tag.replace('/', ''), closes: tag.startsWith('/') }
    const starts = open.get(name) ?? []
    open.set(name, starts)
    if (!closes) starts.push(index)
    const opens = closes ? starts.pop() : undefined
    if (opens !== undefined) frames.push({ opens, closes: index, isManaged: !!comment && !TO_A_LINTER.test(comment) })
    if (frames.length === MAX_FRAMES) break
  }
  return frames
})
