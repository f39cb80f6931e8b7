import fc from 'fast-check'
import { expect, test } from 'vitest'
import { textOf } from './decode'
import { byteOrder } from './order'
import { MAX_SEGMENTS } from './segment'
import { SourceFile } from './source-file'
import { concat, joinSent, wrap } from './text'

const fileOf = (content) => new SourceFile('/a', '/a', '0:0', Buffer.from(content))
const brief = (text) => text.segments.map(({ kind, text, from, to }) => [kind, text, from, to])
const awkwardBytes = fc.array(
  fc.constantFrom(0x41, 0x0a, 0x80, 0x90, 0xa0, 0xbf, 0xbd, 0xc2, 0xe0, 0xe8, 0xed, 0xef, 0xf0, 0xf4, 0xff),
)

test('an edit across wrapper and source keeps the origin of what remains and of what goes', () => {
  const text = wrap`<a>${textOf(fileOf('one two'))}</a>`.remove(1, 7, 'comment')
  expect(brief(text)).toEqual([
    ['wrapper', '<', undefined, undefined],
    ['removed', '', 0, 4],
    ['verbatim', 'two', 4, 7],
    ['wrapper', '</a>', undefined, undefined],
  ])
})

test('dropped text keeps its place but earns no separator', () => {
  const text = joinSent([textOf(fileOf('gone')).dropped('limit'), 'a', '', 'b'], '|')
  expect(text.value).toBe('a|b')
  expect(text.segments[0]).toMatchObject({ kind: 'removed', cause: 'limit', from: 0, to: 4 })
})

test('any series of edits gives the string that plain edits would, and accounts for the whole source', () => {
  const edit = fc.record({ at: fc.nat(), length: fc.nat(6), insert: fc.constantFrom('', 'X', 'YZ') })
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), fc.array(edit), (content, edits) => {
      let text = concat(['<', textOf(fileOf(content)), '>'])
      let expected = `<${content}>`
      for (const { at, length, insert } of edits) {
        const from = at % (expected.length + 1)
        const to = Math.min(expected.length, from + length)
        text = text.edit([{ from, to, insert, cause: 'escape' }])
        expected = expected.slice(0, from) + insert + expected.slice(to)
      }
      expect(text.value).toBe(expected)
      const own = text.segments.filter(({ kind }) => kind !== 'wrapper')
      expect(own.map(({ from, to }) => content.slice(from, to)).join('')).toBe(content)
      for (const { kind, text, from, to } of own) if (kind === 'verbatim') expect(text).toBe(content.slice(from, to))
    }),
    { seed: 1, numRuns: 500 },
  )
})

test('a cut in bytes decodes as the standard decoder does, and per-byte decoding accounts for every byte', () => {
  fc.assert(
    fc.property(awkwardBytes, fc.nat(12), (bytes, maxBytes) => {
      const kept = Buffer.from(bytes).subarray(0, maxBytes)
      expect(textOf(fileOf(bytes), { maxBytes }).value).toBe(kept.toString())
      const { segments } = textOf(fileOf(bytes), { maxBytes, replacement: 'per-byte' })
      const sizes = segments.map(({ kind, text }) => (kind === 'replaced' ? text.length : Buffer.byteLength(text)))
      expect(sizes.reduce((sum, size) => sum + size, 0)).toBe(kept.length)
    }),
    { seed: 2, numRuns: 3000 },
  )
})

test('very many changes stay exact in a bounded number of segments', () => {
  const text = textOf(fileOf('a&'.repeat(50_000))).replace(/&/g, '&amp;', 'escape')
  expect(text.value).toBe('a&amp;'.repeat(50_000))
  expect(text.segments.length).toBe(MAX_SEGMENTS)
})

test('byte order is the order of the UTF-8 bytes', () => {
  const name = fc.string({ unit: fc.constantFrom('a', 'Z', 'é', '\uff5e', '😀', '\ue000') })
  fc.assert(
    fc.property(name, name, (a, b) => {
      expect(Math.sign(byteOrder(a, b))).toBe(Buffer.compare(Buffer.from(a), Buffer.from(b)))
    }),
    { seed: 3 },
  )
})

test('past the most segments, edits still give the exact text and cover the whole file', () => {
  const file = new SourceFile('/a', '/a', '0', new TextEncoder().encode('a<'.repeat(50_000)))
  const escaped = wrap`<${textOf(file)}<`.replace(/</g, '&lt;', 'escape')
  expect(escaped.value).toBe(`&lt;${'a&lt;'.repeat(50_000)}&lt;`)
  expect(escaped.segments.at(-2)).toMatchObject({ cause: 'many-changes', to: 100_000 })
})
