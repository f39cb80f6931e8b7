// What Claude Code finds in the Markdown of a file: comments to remove, and imports to follow.
import { readBlocks } from '../../formats/markdown-blocks'
import { parsedPart, withinLimits, type Limit } from '../../formats/markdown-limits'
import { textRuns } from '../../formats/markdown-runs'
import { endOf, labelKey, type Span } from '../../formats/markdown-syntax'
import { perContents } from '../../text/source-file'
import { frontMatterOf } from './front-matter'
import { MAY_MENTION, mentionsIn, type FoundMention } from './mentions'

/** Offsets count from the end of the front matter. */
export interface Scan {
  comments: Span[]
  /** In order, each target once. */
  mentions: FoundMention[]
  /** False if a part too far down to be parsed could hold more of either. */
  isComplete: boolean
}

const MAY_COMMENT = /^ {0,3}<!--/m
const LINE_ENDS = /[\r\n]*/y

const needsParse = (text: string): boolean => MAY_COMMENT.test(text) || MAY_MENTION.test(text)

/** How many characters a scan of the file has to parse. */
export const parseCost = perContents((file) => {
  const part = parsedPart(file.text.slice(frontMatterOf(file).bodyStart))
  return needsParse(part) ? part.length : 0
})

export const scan = perContents((file): Scan | Limit => {
  const body = file.text.slice(frontMatterOf(file).bodyStart)
  const part = parsedPart(body)
  const isComplete = part.length === body.length || !needsParse(body.slice(part.lastIndexOf('\n') + 1))
  if (parseCost(file) === 0) return { comments: [], mentions: [], isComplete }
  return withinLimits(() => ({ ...parse(part), isComplete }))
})

function parse(text: string): Omit<Scan, 'isComplete'> {
  const { html, definitions, prose, holders } = readBlocks(text, { onlyFlushHtmlInterrupts: true })
  const labels = new Set(definitions.map(({ label }) => labelKey(label)))
  const comments: Span[] = []
  const mentions = new Map<string, FoundMention>()

  function add(found: Iterable<FoundMention>): void {
    for (const mention of found) {
      const first = mentions.get(mention.target) ?? mention
      mentions.set(mention.target, { ...first, isRaw: first.isRaw && mention.isRaw })
    }
  }

  function readHtml({ from, to }: Span): void {
    const inner = text.startsWith('<!--', from) ? commentsIn(text.slice(from, to), from) : []
    if (inner.length === 0) return
    const rest = inner.map((comment, index) => text.slice(comment.to, inner[index + 1]?.from ?? to)).join('')
    // What is left lies on the block's last line.
    add(Array.from(mentionsIn({ text: rest, offset: 0 }), (mention) => ({ ...mention, offset: to - 1 })))
    if (holders.get(from) !== 'document') return
    if (rest.trim() !== '') return inner.forEach((comment) => comments.push(comment))
    let start = from
    while (text[start - 1] === ' ') start--
    comments.push({ from: start, to: endOf(LINE_ENDS, text, to) ?? to })
  }

  const passages = prose.filter((passage) => MAY_MENTION.test(passage.text))
  const blocks = [...html, ...passages.map((passage) => ({ from: passage.offset, passage }))]
  for (const block of blocks.sort((a, b) => a.from - b.from)) {
    if ('to' in block) {
      readHtml(block)
      continue
    }
    if (holders.get(block.from) === 'item') add(mentionsIn(block.passage, true))
    for (const run of textRuns(block.passage, labels)) if (run.text.includes('@')) add(mentionsIn(run))
  }
  return { comments, mentions: [...mentions.values()] }
}

function commentsIn(block: string, offset: number): Span[] {
  const spans: Span[] = []
  for (let from = 0, end; from >= 0 && (end = block.indexOf('-->', from + 4)) >= 0;) {
    spans.push({ from: offset + from, to: offset + end + 3 })
    from = block.indexOf('<!--', end + 3)
  }
  return spans
}
