// One pass over a paragraph. Lezer's inline parser takes any brackets for a link, defined or not, and needs quadratic
// time for openers that never close. So does micromark: 50 KB of `<!-- ` takes it 3.5 s against 9 ms here, and an
// ordinary file five times as long.
import { MAX_DEPTH, OverLimit } from './markdown-limits'
import {
  ENCLOSED_HTML,
  endOf,
  ESCAPE,
  labelEnd,
  labelKey,
  linkTargetEnd,
  REFERENCE,
  TAG,
  type Passage,
  type Span,
} from './markdown-syntax'

interface Found {
  html: Span[]
  references: Span[]
  /** If given, gets all that is not ordinary text, emphasis apart. These are in no order, and may overlap. */
  markup?: Span[]
  /** If given, gets each run of `*` or `_` that could mark emphasis. */
  delimiters?: Span[]
  /** If given, gets those of each link or image instead, since they can pair only with each other. */
  linkDelimiters?: Span[][]
}

const HTML_TAG = new RegExp(TAG, 'y')
const URL_LINK = /<[A-Za-z][A-Za-z\d+.-]{1,31}:[^\0- <>]*>/y
const MAIL_LINK =
  /<[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?(?:\.[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?)*>/iy

/** Adds a passage's inline HTML and character references to `found`. `labels` holds the keys of all definitions. */
export function readInline(passage: Passage, labels: ReadonlySet<string>, found: Found): void {
  const reader = new InlineReader(passage, labels, found)
  const marks = /[\\<&\]]|!?\[|`+|\*+|_+/g
  for (let mark; (mark = marks.exec(passage.text));) {
    const end = reader.read(mark[0], mark.index)
    if (end === undefined) continue
    if (mark[0] !== '&') found.markup?.push({ from: passage.offset + mark.index, to: passage.offset + end })
    marks.lastIndex = end
  }
}

class InlineReader {
  private readonly text: string
  private readonly offset: number
  private readonly brackets: { at: number; isImage: boolean; delimitersBefore: number }[] = []
  private lastLinkStart = -1
  private readonly emphasis = { open: 0, closed: 0 }
  // Knowing the last closer of each kind saves a search to the end for each opener that has none.
  private readonly lastCloser = new Map<string, number>()
  private lastBackticks?: Map<number, number>

  constructor(
    passage: Passage,
    private readonly labels: ReadonlySet<string>,
    private readonly found: Found,
  ) {
    this.text = passage.text
    this.offset = passage.offset
  }

  /** The end of what the mark begins, if that is more than the mark itself. */
  read(mark: string, at: number): number | undefined {
    const { text, found } = this
    if (mark === '\\') return endOf(ESCAPE, text, at)
    if (mark === '&') return this.note(found.references, at, endOf(REFERENCE, text, at))
    if (mark === '<') {
      return endOf(URL_LINK, text, at) ?? endOf(MAIL_LINK, text, at) ?? this.note(found.html, at, this.htmlEnd(at))
    }
    if (mark === ']') return this.linkEnd(at + 1)
    if (mark.startsWith('`')) return this.codeEnd(at, mark.length)
    if (!mark.endsWith('[')) this.countEmphasis(at, mark.length)
    else this.openBracket(at + mark.length - 1, mark === '![')
    if (Math.max(this.brackets.length, this.emphasis.closed) > MAX_DEPTH) throw new OverLimit('too-deep')
    return undefined
  }

  private note(spans: Span[] | undefined, from: number, to: number | undefined): number | undefined {
    if (to !== undefined) spans?.push({ from: this.offset + from, to: this.offset + to })
    return to
  }

  private htmlEnd(at: number): number | undefined {
    const { text, lastCloser } = this
    const closer = ENCLOSED_HTML.find(({ opener }) => endOf(opener, text, at))?.closer
    if (closer === undefined) return endOf(HTML_TAG, text, at)
    const last = lastCloser.get(closer) ?? text.lastIndexOf(closer)
    lastCloser.set(closer, last)
    return last < at + 2 ? undefined : text.indexOf(closer, at + 2) + closer.length
  }

  private codeEnd(at: number, length: number): number | undefined {
    if (!this.lastBackticks) {
      this.lastBackticks = new Map()
      for (const run of this.text.matchAll(/`+/g)) this.lastBackticks.set(run[0].length, run.index)
    }
    if ((this.lastBackticks.get(length) ?? -1) <= at) return undefined
    const runs = /`+/g
    runs.lastIndex = at + length
    for (let run; (run = runs.exec(this.text));) if (run[0].length === length) return runs.lastIndex
    return undefined
  }

  private openBracket(at: number, isImage: boolean): void {
    this.brackets.push({ at, isImage, delimitersBefore: this.found.delimiters?.length ?? 0 })
  }

  /** A link's destination, title and label are not ordinary text. */
  private linkEnd(afterText: number): number | undefined {
    const opener = this.brackets.pop()
    // A link cannot hold another link.
    if (!opener || (!opener.isImage && opener.at < this.lastLinkStart)) return undefined
    const end = linkTargetEnd(this.text, afterText) ?? this.referenceLinkEnd(opener.at, afterText)
    if (end === undefined) return undefined
    const { delimiters = [], linkDelimiters } = this.found
    linkDelimiters?.push(delimiters.splice(opener.delimitersBefore))
    if (opener.isImage) return this.note(this.found.markup, opener.at - 1, end)
    this.lastLinkStart = opener.at
    this.note(this.found.markup, opener.at, opener.at + 1)
    return end
  }

  private referenceLinkEnd(start: number, afterText: number): number | undefined {
    const { text, labels } = this
    if (labels.size === 0) return undefined
    const end = labelEnd(text, afterText) ?? afterText
    const [from, to] = end > afterText + 2 ? [afterText, end] : [start, afterText]
    return labelEnd(text, from) === to && labels.has(labelKey(text.slice(from + 1, to - 1))) ? end : undefined
  }

  /** Emphasis moves no position, so only its depth is estimated: two marks make a level. */
  private countEmphasis(at: number, length: number): void {
    const { text, emphasis } = this
    this.note(this.found.delimiters, at, at + length)
    const [before, after] = [weightOf(text.charAt(at - 1)), weightOf(text.charAt(at + length))]
    const levels = Math.ceil(length / 2)
    if (after > before) {
      emphasis.open += levels
      emphasis.closed = Math.max(0, emphasis.closed - levels)
    } else if (before > after) {
      emphasis.closed += Math.min(levels, emphasis.open)
      emphasis.open = Math.max(0, emphasis.open - levels)
    }
  }
}

/** Emphasis marks cling to the weightier of their neighbours. */
export function weightOf(neighbour: string): number {
  if (neighbour.trim() === '') return 0
  return /[\p{P}\p{S}]/u.test(neighbour) ? 1 : 2
}
