import { escapeXml } from '../../text/escape'
import type { Text } from '../../text/text'

// Runs are bounded so that a file of nothing else cannot overflow the matcher's stack.
const HIDDEN =
  /[\u00AD\u180E\u200B\u200C\u200E\u200F\u202A-\u202E\u2060-\u2064\u2066-\u2069\uFEFF\u{E0001}\u{E0020}-\u{E007F}]{1,4096}/gu

/** The last step for every file, after its imports and front matter have been worked out. */
export function withoutHidden(text: Text): Text {
  return text.replace(HIDDEN, '', 'invisible')
}

export function escaped(text: Text): Text {
  return text.replace(/[&<>"']{1,4096}/g, escapeXml, 'escape')
}
