import fc from 'fast-check'
import { expect, test } from 'vitest'
import { mergeText } from './merge'

test.each([
  ['far apart', 'A\nb\nc\n', 'a\nb\nC\n', 'A\nb\nC\n'],
  ['on neighbouring lines', 'A\nb\nc\n', 'a\nB\nc\n', 'A\nB\nc\n'],
  ['after a changed last line', 'a\nb\nc\nd\n', 'a\nb\nC\n', 'a\nb\nC\nd\n'],
  ['made by both', 'A\nb\nc\n', 'A\nb\nC\n', 'A\nb\nC\n'],
  ['with no last line end', 'a\nb\nC', 'a\nb\nc\nd\n', 'a\nb\nC\nd'],
])('changes %s merge', (_, mine, theirs, text) => {
  expect(mergeText({ base: 'a\nb\nc\n', mine, theirs })).toEqual({ isClean: true, text })
})

test.each([
  ['one line', 'a\nM\n', 'a\nT\n', ['a\n', { base: 'b\n', mine: 'M\n', theirs: 'T\n' }]],
  ['a deleted line', 'a\n', 'a\nT\n', ['a\n', { base: 'b\n', mine: '', theirs: 'T\n' }]],
  ['one gap', 'a\nb\nM\n', 'a\nb\nT\n', ['a\nb\n', { base: '', mine: 'M\n', theirs: 'T\n' }]],
  ['one new line', 'a\nb\nX\n', 'a\nB\nX\n', ['a\n', { base: 'b\n', mine: 'b\nX\n', theirs: 'B\nX\n' }]],
])('two changes to %s conflict', (_, mine, theirs, parts) => {
  expect(mergeText({ base: 'a\nb\n', mine, theirs })).toEqual({ isClean: false, parts })
})

test('no line that a side brought is lost, and none is made up', () => {
  const text = fc.array(fc.constantFrom(...'abcdefgh', ''), { maxLength: 9 }).map((lines) => lines.join('\n'))
  const property = fc.property(fc.record({ base: text, mine: text, theirs: text }), (sides) => {
    const merged = mergeText(sides)
    const all = merged.isClean
      ? merged.text
      : merged.parts.map((p) => (p.base === undefined ? p : p.mine + p.theirs)).join('')
    const lines = all.split('\n').filter(Boolean)
    const given = `${sides.mine}\n${sides.theirs}`.split('\n')
    expect(lines).toEqual(expect.arrayContaining(given.filter((line) => !sides.base.includes(line))))
    expect(given).toEqual(expect.arrayContaining(lines))
  })
  fc.assert(property, { numRuns: 3000 })
})

test('texts too different to compare line by line are one conflict', () => {
  const lines = (word) => Array.from({ length: 20_000 }, (_, line) => `${word} ${line}\n`).join('')
  const sides = { base: lines('a'), mine: lines('b'), theirs: `${lines('a')}`.replace('a 7\n', 'c\n') }
  expect(mergeText(sides)).toEqual({ isClean: false, parts: [sides] })
})
