// Where CommonMark 0.31 sees raw HTML, link definitions and character references. Positions only: nothing is rendered.
import { readBlocks } from './markdown-blocks'
import { readInline } from './markdown-inline'
import { mayBeTooDeep, withinLimits, type Limit } from './markdown-limits'
import { labelKey, type Definition, type Span } from './markdown-syntax'

export type { Definition, Span }

/** Each list is in the order of the text. */
export interface Outline {
  /** HTML blocks, each with its last line end, and inline HTML. */
  html: Span[]
  /** Repeated labels included. */
  definitions: Definition[]
  /** What has the form of a character reference, in ordinary text only. */
  references: Span[]
}

/** Time and memory grow with the text, so give it no more than `parsedPart` returns. */
export function outlineOf(text: string): Outline | Limit {
  return withinLimits(() => {
    const { html, definitions, prose } = readBlocks(text)
    const labels = new Set(definitions.map(({ label }) => labelKey(label)))
    const outline: Outline = { html, definitions, references: [] }
    for (const passage of prose) readInline(passage, labels, outline)
    html.sort((a, b) => a.from - b.from)
    return outline
  })
}

/** Like `outlineOf`, but text that `wanted` does not match is parsed only if it may be nested too deeply. */
export function outlineIfNeeded(text: string, wanted: RegExp): Outline | Limit {
  const nothing = { html: [], definitions: [], references: [] }
  if (wanted.test(text)) return outlineOf(text)
  return mayBeTooDeep(text) && outlineOf(text) === 'too-deep' ? 'too-deep' : nothing
}
