// Invisible characters that can carry text: tags, overrides of direction, and long runs of zero-width or variation
// characters. A flag is written with tags too, and a lone zero-width character says nothing.
export const CARRIERS =
  // eslint-disable-next-line no-misleading-character-class -- each is meant by itself
  /(\u{1F3F4}[\u{E0061}-\u{E007A}\u{E0030}-\u{E0039}]{2,6}\u{E007F})|[\u{E0000}-\u{E007F}]{1,4096}|[\u202D\u202E]|[\u200B-\u200D\u2060-\u2064\uFEFF\uFE00-\uFE0F\u{E0100}-\u{E01EF}]{6,4096}/gu

/** The words that tag characters spell, if any do. */
export function spelledBy(hidden: string): string {
  return [...hidden]
    .map((character) => (character.codePointAt(0) ?? 0) - 0xe0000)
    .map((code) => (code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : ''))
    .join('')
}

export function withoutCarriers(text: string): string {
  const once = (each: string): string => each.replace(CARRIERS, (_, flag?: string) => flag ?? '')
  // Taking one run out can join two short ones.
  return once(once(text))
}
