import fc from 'fast-check'

/** The same inputs on every run. `FUZZ_SEED` gives others, and `FUZZ_TIMES` multiplies their number. */
export const runs = (count) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: count * Number(process.env.FUZZ_TIMES ?? 1),
})

const AWKWARD = [...' \t\n\r\0\\"\'#:.é😀\uFEFF\u00a0\u0085\u2028İ', '\r\n', '__proto__', 'constructor', '$&']

/** Text made of a format's own pieces, with characters among them that parsers tend to forget. */
export function soup(pieces, maxLength = 24) {
  const piece = fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...pieces) }, fc.constantFrom(...AWKWARD))
  return fc.array(piece, { maxLength, size: 'max' }).map((parts) => parts.join(''))
}

/** Mostly the text as it is, and at times cut short or with a stray piece in it. */
export function damaged(texts) {
  const damage = fc.tuple(texts, fc.nat(), fc.constantFrom(...AWKWARD), fc.boolean())
  const apply = ([text, number, stray, isCut]) => {
    const at = number % (text.length + 1)
    return text.slice(0, at) + (isCut ? '' : stray + text.slice(at))
  }
  return fc.oneof({ weight: 4, arbitrary: texts }, damage.map(apply))
}

export const markdown = soup([
  ...['word ', '\n', '\n\n', '# ', '- ', '1. ', '> ', '    ', '```\n', '~~~\n', '`', '---\n', '===\n', '|', '\\'],
  ...['*', '**', '_', '[', ']', '![', '](', ')', '[a]', '[a]: b', ' "title"', '[//]: # (note)\n', '&amp;', '&#0;'],
  ...['<', '>', '<!--', '-->', '<!-- note -->', '<div hidden>', '</div>', '<script>', '<?', '<![CDATA[', '&#x110000;'],
  ...[' @', '@more.md', ' @./more.md ', ' @AGENTS.md\n', ' @~/', ' @/', '../', 'file://', '%', '.md'],
])

export const glob = soup([...'*?/{},[]!()|+@^-', '**', '..', 'src', 'a.ts', '*.md', '{1..3}', '[:alpha:]', '~/'], 8)

const yamlValue = soup(
  [
    ...['tidy', 'Some words', 'true', 'null', '12', '2024-01-01', '"', "'", ': ', ' #', '|\n  ', '>-\n  ', '\n  - '],
    ...['\n  ', '[', ']', '{', '}', ', ', '&a ', '*a', '&a [*a]', '!!binary ', '!!set ', '{toString: 1}', '**/*.ts'],
  ],
  4,
)
const yamlKey = fc.constantFrom(
  ...['name', 'description', 'paths', 'globs', 'applyTo', 'alwaysApply', 'excludeAgent', 'metadata', 'when_to_use'],
  ...['disable-model-invocation', 'user-invocable', 'allowed-tools', 'compatibility', 'license', '<<', '__proto__'],
)

export const yaml = fc
  .tuple(
    fc.dictionary(yamlKey, fc.oneof(yamlValue, glob, glob.map(JSON.stringify)), { maxKeys: 3 }),
    fc.constantFrom({}, { name: 'tidy', description: 'Tidy up.' }),
  )
  .map(([fuzzed, sound]) => Object.entries({ ...sound, ...fuzzed }).map(([key, value]) => `${key}: ${value}\n`))
  .map((lines) => lines.join(''))

export const withFrontMatter = damaged(fc.tuple(yaml, markdown).map(([head, body]) => `---\n${head}---\n${body}`))

const anything = fc.oneof(fc.jsonValue({ maxDepth: 1 }), glob, fc.array(glob, { maxLength: 2 }))

/** A copy of a sound value in which any part may be missing, or of another type. */
export function misshapen(value) {
  const parts = (entries) => entries.map(([key, inner]) => [key, misshapen(inner)])
  const alike = Array.isArray(value)
    ? fc.tuple(...value.map(misshapen))
    : typeof value === 'object'
      ? fc.record(Object.fromEntries(parts(Object.entries(value))), { requiredKeys: [] })
      : fc.constant(value)
  return fc.oneof({ weight: 4, arbitrary: alike }, anything)
}
