import fc from 'fast-check'
import { expect, test } from 'vitest'
import { textFile } from '../disk/contents'
import { editorOffset, editorText, savedLike } from './edited-text'

const fileText = fc.array(fc.constantFrom('a', 'b', '\n', '\r\n', '\r', 'é')).map((pieces) => pieces.join(''))
const saved = (old, text) => Buffer.from(savedLike(textFile(old), text).bytes).toString()

test('opening and saving changes no byte, whatever the bytes are', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      const file = { kind: 'file', bytes }
      expect(savedLike(file, editorText(file)).bytes).toEqual(bytes)
    }),
    { seed: 5 },
  )
})

test('a line added at the top leaves every other byte as it was', () => {
  fc.assert(
    fc.property(fc.constantFrom('', '\uFEFF'), fileText, (mark, text) => {
      const result = saved(mark + text, `new\n${editorText(textFile(mark + text))}`)
      expect([`${mark}new\n${text}`, `${mark}new\r\n${text}`]).toContain(result)
    }),
    { seed: 5 },
  )
})

test('new lines take the file’s usual end', () => {
  expect(saved('a\r\nb\r\nc\n', 'a\nb\nc\nd\n')).toBe('a\r\nb\r\nc\nd\r\n')
  expect(saved('a\nb\nc\r\n', 'a\nb\nc\nd\n')).toBe('a\nb\nc\r\nd\n')
})

test('offsets skip the mark and carriage returns', () => {
  expect(editorOffset('\uFEFFa\r\nb', 4)).toBe(2)
})
