// Holds the inline reader to micromark, a CommonMark parser that keeps positions.
import { decodeHTMLStrict } from 'entities/decode'
import fc from 'fast-check'
import { parse, postprocess, preprocess } from 'micromark'
import { expect, test } from 'vitest'
import { isFullRun } from '../../../scripts/full-run.mjs'
import { outlineOf } from './markdown'
import { weightOf } from './markdown-inline'
import { textRuns } from './markdown-runs'
import { labelKey } from './markdown-syntax'

const LABELS = ['a', 'b c', '&amp;', '<b>', '`', '*a']
const DEFINITIONS = LABELS.map((label) => `\n\n[${label}]: #`).join('')

const LOOSE = [
  ...'ab1é@    \t\n.:-=/"\'!?#;&\\`<>[]()*_',
  ...[
    '``',
    '**',
    '__',
    '![',
    '](',
    '][',
    '[]',
    '<!--',
    '-->',
    '<?',
    '?>',
    '<![CDATA[',
    ']]>',
    '<!A',
    '\u00a0',
    '“',
    '€',
    '😀',
  ],
  ...['&amp;', '&#35;', '&#xAD;', '&#12345678;', '\\`', '\\<', '\\[', '\\]', '\\\\', '\\*', '\\&', '\\)', '\\\n'],
  ...['<b>', '</b>', '<b/>', '<a@b.c>', '<ab:c>', '[a]', '[A]', '[B  c]', '[z]', '[&amp;]', '[<b>]', '[`]', '[*a]'],
]

/** What goes before and after other text, to make each construct. */
const PAIRS = [
  ...['`', '``', '*', '**', '***', '_', '__'].map((mark) => [mark, mark]),
  ...[']', '](u)', '][a]', '][z]', '][]'].flatMap((end) => [
    ['[', end],
    ['![', end],
  ]),
  ...['[a](…)', '[a](<…>)', '[a](u "…")', "[a](u '…')", '[a](u (…))', '[a][…]'].map((form) => form.split('…')),
  ...['<b c="…">', "<b c='…'>", '<b c=…>', '<b …>', '</b…>', '<ab:…>', '<…@b.c>', '<a@…>'].map((form) =>
    form.split('…'),
  ),
  ...['<!--…-->', '<?…?>', '<![CDATA[…]]>', '<!A…>'].map((form) => form.split('…')),
]

const pair = fc.constantFrom(...PAIRS)
const { pieces } = fc.letrec((tie) => ({
  pieces: fc.array(tie('piece'), { maxLength: 4 }).map((each) => each.join('')),
  piece: fc.oneof(
    { maxDepth: 3, depthSize: 'xlarge' },
    { weight: 3, arbitrary: fc.constantFrom(...LOOSE) },
    tie('nested'),
    tie('crossed'),
  ),
  nested: fc.tuple(pair, tie('pieces')).map(([[open, close], inside]) => open + inside + close),
  crossed: fc.tuple(pair, pair, tie('pieces')).map(([one, two, inside]) => one[0] + two[0] + inside + one[1] + two[1]),
}))

// A letter at the start of each line keeps it in the one paragraph.
const paragraphs = fc.tuple(pieces, pieces).map((each) => `x ${each.join('')} x`.replaceAll('\n', '\nx'))

/** Where micromark strays from CommonMark 0.31: a pattern for such text, an example, and its ordinary text. */
const STRAYS = [
  ['a shortcut link may come before a lone bracket', /\]\[(?!(\\[^]|[^\\[\]])*\])/, '[a][', '·a·['],
  ['a mail address may hold `!`', /<[^\s<>]*![^\s<>]*@/, '<a!@b>', '······'],
  ['a title in brackets holds no others', /\]\([^]*\s\((\\[^]|[^\\()])*\(/, '[](u (())', '[](u (())'],
  ['a bare attribute value may hold `/`', /=\s*[^\s"'=<>`]+\/(?!>)/, '<b c=d/e>', '·········'],
]

/** What is not ordinary text, in micromark's terms. */
const TARGETS = ['resource', 'reference']
const EMPHASIS = ['emphasisSequence', 'strongSequence']
const MARKUP = [
  ...TARGETS,
  ...EMPHASIS,
  'codeText',
  'htmlText',
  'autolink',
  'characterEscape',
  'hardBreakEscape',
  'image',
  'labelMarker',
]

const isIn = (spans, at) => spans.some(({ from, to }) => from <= at && at < to)
const dotted = (text, isKept) => text.replace(/[^\n]/g, (unit, at) => (isKept(at) ? unit : '·'))
const spansOf = (tokens, types) =>
  tokens.filter(({ type }) => types.includes(type)).map(({ from, to }) => ({ from, to }))

function tokensOf(text) {
  const chunks = preprocess()(text + DEFINITIONS, undefined, true)
  return postprocess(parse().document().write(chunks))
    .filter(([kind, { start }]) => kind === 'enter' && start.offset < text.length)
    .map(([, { type, start, end }]) => ({ type, from: start.offset, to: end.offset }))
}

function byMicromark(text, tokens) {
  const [targets, markup] = [spansOf(tokens, TARGETS), spansOf(tokens, MARKUP)]
  return {
    html: spansOf(tokens, ['htmlText']),
    references: spansOf(tokens, ['characterReference']).filter(({ from }) => !isIn(targets, from)),
    ordinary: dotted(text, (at) => !isIn(markup, at)),
  }
}

function byReader(text) {
  const { html, references } = outlineOf(text + DEFINITIONS)
  const runs = textRuns({ text, offset: 0 }, new Set(LABELS.map(labelKey)))
  const spans = runs.map((run) => ({ from: run.offset, to: run.offset + run.text.length }))
  const isKnown = (reference) => decodeHTMLStrict(reference) !== reference
  return {
    html,
    // The reader gives all that has the form of a reference, and micromark only the names that HTML has.
    references: references.filter(({ from, to }) => isKnown(text.slice(from, to))),
    ordinary: dotted(text, (at) => isIn(spans, at)),
  }
}

/** Micromark applies the rule of three to what is left of a run, not to all of it. */
function mayStrayInEmphasis(text, tokens) {
  const isRunSplit = spansOf(tokens, EMPHASIS).some(({ from, to }) => [text[from - 1], text[to]].includes(text[from]))
  const opensAndCloses = ({ 0: run, index }) => {
    const [before, after] = [text[index - 1], text[index + run.length]].map(weightOf)
    return before > 0 && before === after
  }
  return isRunSplit && [...text.matchAll(/(?<!\\)(\*+|_+)/g)].some(opensAndCloses)
}

test('the reader finds the HTML, references and ordinary text that micromark does', () => {
  const numRuns = isFullRun ? 30_000 : 2000
  const counts = Object.fromEntries([...MARKUP, 'characterReference'].map((type) => [type, 0]))
  const agrees = fc.property(paragraphs, (text) => {
    fc.pre(!STRAYS.some(([, pattern]) => pattern.test(text)))
    const tokens = tokensOf(text)
    for (const type in counts) if (tokens.some((token) => token.type === type)) counts[type]++
    const [found, expected] = [byReader(text), byMicromark(text, tokens)]
    if (mayStrayInEmphasis(text, tokens)) {
      for (const each of [found, expected]) each.ordinary = dotted(each.ordinary, (at) => !'*_'.includes(text[at]))
    }
    expect(found).toEqual(expected)
  })
  fc.assert(agrees, { seed: 1, numRuns })
  // Agreement means little if the generator seldom makes a construct.
  for (const type in counts) expect(counts[type], type).toBeGreaterThan(numRuns / 50)
}, 180_000)

test.each(STRAYS)('unlike in micromark, %s', (_, pattern, text, ordinary) => {
  expect(text).toMatch(pattern)
  expect(byReader(text).ordinary).toBe(ordinary)
  expect(byMicromark(text, tokensOf(text)).ordinary).not.toBe(ordinary)
})

test('unlike in micromark, the rule of three counts whole runs', () => {
  const text = ']___)____'
  expect(byReader(text).ordinary).toBe(']···)···_')
  expect(byMicromark(text, tokensOf(text)).ordinary).toBe(']_··)··__')
})
