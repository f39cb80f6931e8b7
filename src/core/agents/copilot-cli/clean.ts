import { escapeXml } from '../../text/escape'
import { MAX_SEGMENTS, type Cause, type Segment } from '../../text/segment'
import { Text } from '../../text/text'

// Runs are bounded so that a file of nothing else cannot overflow the matcher's stack.
const HIDDEN =
  /[\u00AD\u180E\u200B\u200C\u200E\u200F\u202A-\u202E\u2060-\u2064\u2066-\u2069\uFEFF\u{E0001}\u{E0020}-\u{E007F}]{1,4096}/gu

/** The last step for every file, after its imports and front matter have been worked out. */
export function withoutHidden(text: Text): Text {
  return rewritten(text, HIDDEN, (plain) => plain.replace(HIDDEN, ''), 'invisible')
}

export function escaped(text: Text): Text {
  return rewritten(text, /[&<>"']{1,4096}/g, escapeXml, 'escape')
}

/** With more changes than segments can tell apart, rewriting each segment whole is many times quicker. */
function rewritten(text: Text, pattern: RegExp, rewrite: (plain: string) => string, cause: Cause): Text {
  const matches = text.value.matchAll(pattern)
  let changes = 0
  while (changes <= MAX_SEGMENTS && !matches.next().done) changes++
  if (changes === 0) return text
  if (changes <= MAX_SEGMENTS) return text.replace(pattern, rewrite, cause)
  return new Text(
    text.segments.map((segment): Segment => {
      const value = segment.text.replace(/.{1,4096}/gsu, rewrite)
      if (value === segment.text) return segment
      return segment.kind === 'wrapper'
        ? { ...segment, text: value }
        : { ...segment, kind: 'replaced', cause: 'many-changes', text: value }
    }),
  )
}
