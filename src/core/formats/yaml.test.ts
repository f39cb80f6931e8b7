import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseDocument } from 'yaml'
import { parseYaml } from './yaml'

test('the short cut for plain lines agrees with the parser', () => {
  const piece = fc.constantFrom(
    'a',
    'b c',
    'null',
    'True',
    ':',
    ' ',
    '#',
    '\t',
    '\r',
    '"',
    '-',
    '[',
    ',',
    '\u00a0',
    '\0',
    '1',
  )
  const words = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''))
  const line = fc.tuple(fc.constantFrom('a', 'b', 'null'), fc.constantFrom('a', ''), words)
  const text = fc
    .array(line, { maxLength: 3 })
    .map((lines) => lines.map(([key, ...value]) => `${key}: ${value.join('')}\n`).join(''))
  fc.assert(
    fc.property(text, (yaml) => {
      const document = parseDocument(yaml, { logLevel: 'silent' })
      expect(parseYaml(yaml).value).toEqual(document.errors.length > 0 ? undefined : document.toJS())
    }),
    { seed: 1, numRuns: 3000 },
  )
})
