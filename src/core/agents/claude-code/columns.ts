import { eastAsianWidth } from 'get-east-asian-width'

// Built at need: Unicode classes are slow to compile. Libraries that measure whole strings pay that when they load.
const EMOJI_PART = '\\p{Emoji}(?:\\p{Emoji_Modifier}|\\uFE0F\\u20E3?)|\\p{Emoji_Presentation}'
const EMOJI = `\\p{Regional_Indicator}{2}|(?:${EMOJI_PART})(?:\\u200D(?:${EMOJI_PART}|\\p{Extended_Pictographic}))*`
const NO_WIDTH = '[\\p{Cc}\\p{Cf}\\p{Mn}\\p{Me}]'

/** How wide a text is in a terminal. */
export function columns(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length
  const visible = text.replace(new RegExp(EMOJI, 'gu'), '  ').replace(new RegExp(NO_WIDTH, 'gu'), '')
  let width = 0
  for (const character of visible) width += eastAsianWidth(character.codePointAt(0) ?? 0)
  return width
}
