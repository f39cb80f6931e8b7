export interface Run {
  text: string
  /** Set for characters that draw nothing: what to show in their place, and what to say of them. */
  mark?: { symbol: string; title: string }
}

// A variation selector or joiner that is part of an emoji draws something, so it is left alone.
const INVISIBLE =
  /(?:(?!\t|(?<=\p{Emoji}\ufe0f?)(?:\u200d\p{Extended_Pictographic}|(?<!\ufe0f)\ufe0f))[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u00a0])+/gu

const NAMES: Record<string, [symbol: string, name: string]> = {
  '\r': ['CR', 'carriage return'],
  '\n': ['↵', 'line feed'],
  '\0': ['NUL', 'null'],
  '\u001b': ['ESC', 'escape'],
  '\u00a0': ['NBSP', 'no-break space'],
  '\u00ad': ['SHY', 'soft hyphen'],
  '\u200b': ['ZWSP', 'zero-width space'],
  '\ufeff': ['BOM', 'byte-order mark'],
}
const TAG_OFFSET = 0xe0000

/** Splits text into what can be seen and what cannot. */
export function splitInvisibles(text: string): Run[] {
  const runs: Run[] = []
  let done = 0
  for (const { index, 0: hidden } of text.matchAll(INVISIBLE)) {
    if (index > done) runs.push({ text: text.slice(done, index) })
    runs.push({ text: hidden, mark: describe([...hidden]) })
    done = index + hidden.length
  }
  return done < text.length ? [...runs, { text: text.slice(done) }] : runs
}

function describe(characters: readonly string[]): Run['mark'] {
  const codes = characters.map((character) => character.codePointAt(0) ?? 0)
  const spelled = codes.filter((code) => code >= TAG_OFFSET + 0x20 && code < TAG_OFFSET + 0x7f)
  if (spelled.length > 0) {
    const message = spelled.map((code) => String.fromCharCode(code - TAG_OFFSET)).join('')
    return {
      symbol: `hidden text: ${message}`,
      title: 'Tag characters, which a model can read and a person cannot see',
    }
  }
  const names = [...new Set(characters)].map((character) => {
    const point = `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`
    const [symbol = point, name = 'invisible character'] = NAMES[character] ?? []
    return { symbol, title: `${point} ${name}` }
  })
  const symbols = names.length > 3 ? 'invisible' : names.map(({ symbol }) => symbol).join(' ')
  const times = characters.length > names.length || names.length > 3 ? ` ×${characters.length}` : ''
  return { symbol: symbols + times, title: names.map(({ title }) => title).join(', ') }
}
