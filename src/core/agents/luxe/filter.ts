// Luxe takes out of a file what a reader of the rendered Markdown would not see.
import { outlineIfNeeded, outlineOf, type Span } from '../../formats/markdown'
import { parsedPart, type Limit } from '../../formats/markdown-limits'
import { decodeHtmlEntities } from '../../text/slow-to-load'
import { perContents } from '../../text/source-file'
import type { Edit } from '../../text/text'
import { cutsFor, keptRanges } from './cuts'
import { hiddenHtml } from './hidden-html'
import { isNearShiftingLimit, whyWithheld } from './withheld'

const MASK = '\x7F'
const INVISIBLE =
  /\u034F|[\u{E0100}-\u{E01EF}]|[\u00AD\u180E\u200B\u2060\uFEFF\u202A-\u202E\u2066-\u2069\u{E0000}-\u{E007F}]/gu
// A comment or declaration, a closing tag with no name, a definition, or a reference that may be invisible.
const MAY_HIDE_TEXT = /<[!?]|<\/(?![A-Za-z])|\]:|&(?!(?:amp|lt|gt|quot|nbsp);)#?\w+;/

export interface Filtered {
  /** In order and apart. */
  cuts: Edit[]
  /** How much of the text was filtered: all of it, unless the file is huge. */
  length: number
  /** Why Luxe sends a notice in place of the text, if it does. */
  withheld?: string
  /** Why Luxe may do otherwise. */
  doubt?: 'unparsed-rest' | 'shifting-limit'
}

export const filter = perContents(({ text: whole }): Filtered | Limit => {
  const text = parsedPart(whole)
  const unreferenced = mask(text)
  const first = outlineIfNeeded(unreferenced, MAY_HIDE_TEXT)
  if (typeof first === 'string') return first
  const masked = maskReferences(unreferenced, first.references)
  const outline = masked === unreferenced ? first : outlineOf(masked)
  if (typeof outline === 'string') return outline

  const { html, definitions } = outline
  const linkComments = definitions
    .filter(({ destination }) => ['', '#'].includes(destination.replaceAll(MASK, '')))
    .map(({ from, to }): Edit => ({ from, to, cause: 'comment' }))
  const cuts = withMasks(masked, cutsFor(masked, [...hiddenHtml(masked, html), ...linkComments]))
  const filtered: Filtered = { cuts, length: text.length, withheld: whyWithheld(masked, definitions) }
  if (isNearShiftingLimit(definitions)) filtered.doubt = 'shifting-limit'
  else if (text.length < whole.length && !filtered.withheld && MAY_HIDE_TEXT.test(whole))
    filtered.doubt = 'unparsed-rest'
  return filtered
})

/** A mask parses as ordinary text. One for each UTF-16 unit keeps every offset. */
function mask(text: string): string {
  return text.replace(INVISIBLE, (character) => MASK.repeat(character.length))
}

function maskReferences(text: string, references: readonly Span[]): string {
  const pieces: string[] = []
  let done = 0
  for (const { from, to } of references) {
    if (decodeHtmlEntities(text.slice(from, to)).replace(INVISIBLE, '') !== '') continue
    pieces.push(text.slice(done, from), MASK.repeat(to - from))
    done = to
  }
  return pieces.join('') + text.slice(done)
}

/** Adds a cut for each run of masks that the other cuts leave. */
function withMasks(text: string, cuts: readonly Edit[]): Edit[] {
  const all = [...cuts]
  const runs = new RegExp(`${MASK}+`, 'g')
  for (const [from, to] of keptRanges(text.length, cuts)) {
    for (const { index, 0: run } of text.slice(from, to).matchAll(runs)) {
      all.push({ from: from + index, to: from + index + run.length, cause: 'invisible' })
    }
  }
  return all.sort((a, b) => a.from - b.from)
}
