import { expect, test } from 'vitest'
import { splitInvisibles } from '../../ui/invisibles'
import { rowsOf } from './rows'

const from = (line) => ({ source: '/a', from: 0, to: 0, line })
const brief = (rows) =>
  rows.map((row) =>
    row.kind === 'line'
      ? `${row.line ?? '-'} ${row.pieces.map(({ kind, text }) => (kind === 'removed' ? `[${text}]` : text)).join('')}`
      : row.kind,
  )

test('lines keep their source numbers, and cut lines are shown where they were', () => {
  const rows = rowsOf([
    { kind: 'wrapper', text: '<file>\n' },
    { kind: 'verbatim', text: 'one\n\nthree', ...from(1) },
    { kind: 'removed', text: '', cause: 'limit', original: '\nfour\nfive\n', ...from(3) },
    { kind: 'wrapper', text: '</file>' },
  ])
  expect(brief(rows)).toEqual([
    '- <file>',
    'caption',
    '1 one',
    '2 ',
    '3 three',
    'loss',
    '4 [four]',
    '5 [five]',
    '- </file>',
  ])
  expect(rows[5]).toMatchObject({ line: 4, lastLine: 5 })
})

test('a very long line becomes several rows with nothing lost', () => {
  const text = `a${'😀'.repeat(3000)}`
  const texts = rowsOf([{ kind: 'verbatim', text, ...from(1) }]).flatMap(({ pieces = [] }) =>
    pieces.map((piece) => piece.text),
  )
  expect(texts.join('')).toBe(text)
  expect(texts.filter((part) => part.length > 1501 || !part.isWellFormed())).toEqual([])
})

test('invisible characters are named, hidden messages spelled out, and emoji left alone', () => {
  const symbols = (text) => splitInvisibles(text).flatMap(({ mark }) => mark?.symbol ?? [])
  expect(symbols('\uFEFFa\u200b\u200bb\u202ec\r')).toEqual(['BOM', 'ZWSP ×2', 'U+202E', 'CR'])
  expect(symbols('x\u{e0068}\u{e0069}')).toEqual(['hidden text: hi'])
  expect(symbols('❤️ 👩‍💻\t')).toEqual([])
})
