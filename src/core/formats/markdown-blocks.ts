// Lezer finds the quotes, lists, code and paragraphs. Its HTML blocks and link definitions are made for highlighting
// and stray from CommonMark 0.31, so they are replaced here.
import { parser, type BlockContext, type BlockParser, type LeafBlock, type Line } from '@lezer/markdown'
import { MAX_BLOCKS, MAX_DEPTH, OverLimit } from './markdown-limits'
import {
  ENCLOSED_HTML,
  endOf,
  splitDefinitions,
  TAG,
  type Definition,
  type Passage,
  type Span,
} from './markdown-syntax'

export interface Blocks {
  html: Span[]
  definitions: Definition[]
  prose: Passage[]
  /** What directly holds each HTML block and paragraph, by its offset. */
  holders: Map<number, Holder>
}

type Holder = 'document' | 'item' | 'quote'

/** Where an agent's reader departs from CommonMark. */
export interface Dialect {
  /** Straight after a paragraph, HTML begins a block only if it is not indented. */
  onlyFlushHtmlInterrupts?: boolean
}

const RAW_TEXT_TAGS = 'pre|script|style|textarea'
const BLOCK_TAGS =
  'address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|dialog|dir|div|dl|dt|' +
  'fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|' +
  'menuitem|nav|noframes|ol|optgroup|option|p|param|search|section|summary|table|tbody|td|tfoot|th|thead|title|tr|' +
  'track|ul'

/** One with no closer ends at a blank line. */
interface HtmlKind {
  opener: RegExp
  closer?: RegExp | string
}

const INTERRUPTING_HTML: HtmlKind[] = [
  {
    opener: new RegExp(`<(?:${RAW_TEXT_TAGS})(?:[ \\t>]|$)`, 'iy'),
    closer: new RegExp(`</(?:${RAW_TEXT_TAGS})>`, 'i'),
  },
  ...ENCLOSED_HTML,
  { opener: new RegExp(`</?(?:${BLOCK_TAGS})(?:[ \\t]|/?>|$)`, 'iy') },
]
const ALL_HTML = [...INTERRUPTING_HTML, { opener: new RegExp(`(?:${TAG})[ \\t]*$`, 'y') }]
const LIST_MARKER = /(?:[-+*]|\d{1,9}[.)])(?:[ \t]|$)/y
const UNDERLINE = /(?:=+|-+)[ \t]*$/y

export function readBlocks(text: string, dialect: Dialect = {}): Blocks {
  const blocks: Blocks = { html: [], definitions: [], prose: [], holders: new Map() }
  parser
    .configure({
      remove: ['LinkReference'],
      parseBlock: [limits(), htmlBlocks(blocks, text.length, dialect), paragraphs(blocks)],
      // Paragraphs are taken above, so only the text of `#` headings gets here.
      parseInline: [
        {
          name: 'Escape',
          parse({ text, offset, end }) {
            blocks.prose.push({ text, offset })
            return end
          },
        },
      ],
    })
    // Lezer knows only `\n`. Both replacements keep every offset.
    .parse(text.replaceAll('\r\n', ' \n').replaceAll('\r', '\n'))
  return blocks
}

function limits(): BlockParser {
  let count = 0
  return {
    name: 'Limits',
    before: 'IndentedCode',
    parse(cx) {
      if (++count > MAX_BLOCKS) throw new OverLimit('too-many-blocks')
      if (cx.depth > MAX_DEPTH && levelsOf(cx) > MAX_DEPTH) throw new OverLimit('too-deep')
      return false
    },
  }
}

/** A list and its item are one level to a reader, and two to Lezer. */
function levelsOf(cx: BlockContext): number {
  let levels = 0
  for (let depth = 1; depth < cx.depth; depth++) if (!cx.parentType(depth).name.endsWith('List')) levels++
  return levels
}

function holderOf(cx: BlockContext): Holder {
  const { name } = cx.parentType()
  return name === 'ListItem' ? 'item' : name === 'Blockquote' ? 'quote' : 'document'
}

function htmlBlocks(blocks: Blocks, length: number, { onlyFlushHtmlInterrupts }: Dialect): BlockParser {
  return {
    name: 'HTMLBlock',
    endLeaf: (_, line) => kindOf(line, INTERRUPTING_HTML) !== undefined,
    parse(cx, line) {
      const kind = kindOf(line, ALL_HTML)
      if (!kind) return false
      // Lezer has ended the paragraph already, so the line can only begin another.
      if (onlyFlushHtmlInterrupts && line.pos > line.basePos && followsParagraph(blocks, cx)) return false
      const from = cx.lineStart + line.pos
      blocks.holders.set(from, holderOf(cx))
      for (let goesOn = true; goesOn;) {
        const isLast = closes(kind, line.text.slice(line.pos))
        const isNextInside = cx.nextLine() && staysInside(cx, line)
        goesOn = !isLast && isNextInside && (kind.closer !== undefined || line.next >= 0)
      }
      blocks.html.push({ from, to: Math.min(cx.lineStart, length) })
      return true
    },
  }
}

function followsParagraph({ prose, holders }: Blocks, cx: BlockContext): boolean {
  const last = prose.at(-1)
  return !!last?.text && holders.has(last.offset) && last.offset + last.text.length + 1 === cx.lineStart
}

function kindOf(line: Line, kinds: readonly HtmlKind[]): HtmlKind | undefined {
  return line.text[line.pos] === '<' ? kinds.find(({ opener }) => endOf(opener, line.text, line.pos)) : undefined
}

function closes({ closer }: HtmlKind, text: string): boolean {
  return typeof closer === 'string' ? text.includes(closer) : (closer?.test(text) ?? false)
}

function paragraphs(blocks: Blocks): BlockParser {
  function finish(cx: BlockContext, leaf: LeafBlock): true {
    const { definitions, rest } = splitDefinitions({ text: leaf.content, offset: leaf.start })
    for (const definition of definitions) blocks.definitions.push(definition)
    blocks.prose.push(rest)
    blocks.holders.set(rest.offset, holderOf(cx))
    return true
  }

  function nextLine(cx: BlockContext, line: Line, leaf: LeafBlock): boolean {
    const isUnderline = line.indent < line.baseIndent + 4 && endOf(UNDERLINE, line.text, line.pos) !== undefined
    if (!isUnderline || !staysInside(cx, line)) return false
    // Definitions alone make no heading.
    if (splitDefinitions({ text: leaf.content, offset: leaf.start }).rest.text === '') return false
    cx.nextLine()
    return finish(cx, leaf)
  }

  return {
    name: 'SetextHeading',
    leaf: () => ({ nextLine, finish }),
    // Outside the paragraph's quote or item, even a list that is empty or does not start at 1 ends it.
    endLeaf: (cx, line) => !staysInside(cx, line) && endOf(LIST_MARKER, line.text, line.pos) !== undefined,
  }
}

/** Whether the line continues every open quote and list item. Lezer leaves `Line.depth` out of its types. */
function staysInside(cx: BlockContext, line: Line): boolean {
  return (line as Line & { depth: number }).depth >= cx.depth
}
