import fc from 'fast-check'
import { expect, test } from 'vitest'
import { combine } from './merge'

test.each([
  ['the same line', 'top\na\nmine\n', 'a\nb\n', 'a\ntheirs\n', 'top\na\nmine\ntheirs\n'],
  ['adjacent lines', 'pnpm\nNode 18\n', 'npm\nNode 18\n', 'npm\nNode 20\n', 'pnpm\nNode 20\n'],
  ['adjacent lines, mine second', 'npm\nNode 20', 'npm\nNode 18', 'pnpm\nNode 18', 'pnpm\nNode 20'],
  ['alternate lines', 'A\nb\nC\n', 'a\nb\nc\n', 'a\nB\nc\n', 'A\nB\nC\n'],
  ['a deletion beside a change', 'b\n', 'a\nb\n', 'a\nB\n', 'B\n'],
  ['a deletion of what the other changed', 'a\n', 'a\nb\n', 'a\nB\n', 'a\nB\n'],
  ['one change that both made', 'A\nB\n', 'a\nb\n', 'a\nB\n', 'A\nB\n'],
  ['a section each', 'a\n\n# M\n\nm\n', 'a\n', 'a\n\n# T\n\nt\n', 'a\n\n# M\n\nm\n\n# T\n\nt\n'],
  ['no base', 'a\nb\nmine\n', '', 'theirs\na\nb\n', 'theirs\na\nb\nmine\n'],
])('%s', (_, mine, base, theirs, expected) => {
  expect(combine(mine, base, theirs)).toBe(expected)
})

test('a long file has its body once', () => {
  const body = Array.from({ length: 20_000 }, (_, index) => `line ${index}\n`).join('')
  expect(combine(`mine\n${body}`, body, `${body}theirs\n`)).toBe(`mine\n${body}theirs\n`)
})

test('no new line is lost, and an unchanged side changes nothing', () => {
  const text = fc.array(fc.constantFrom(...'abcdefgh', '')).map((lines) => lines.join('\n'))
  const holds = fc.property(text, text, text, (mine, base, theirs) => {
    const added = `${mine}\n${theirs}`.split('\n').filter((line) => !base.split('\n').includes(line))
    expect(combine(mine, base, theirs).split('\n')).toEqual(expect.arrayContaining(added))
    expect([combine(mine, base, base), combine(base, base, mine), combine(mine, base, mine)]).toEqual([
      mine,
      mine,
      mine,
    ])
  })
  fc.assert(holds, { seed: 1, numRuns: 1000 })
})
