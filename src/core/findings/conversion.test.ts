import { expect, test } from 'vitest'
import { asUtf8 } from './conversion'
import { findingsIn, utf16 } from './findings.test-helper'

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)))
const wide = (text) => Buffer.from(text, 'utf16le')
const latin = (text) => Buffer.from(text, 'latin1')
const converted = (from, encoding) => Buffer.from(asUtf8(from, encoding)).toString()

test.each([
  'Café 😀\r\n',
  '# 规则\n\n先运行测试，再提交代码。\n以上',
  'ルール\nテストをしてください',
  'Правила\nਪੰਜਾਬੀ ਭਾਸ਼ਾ\nहिन्दी भाषा',
  'A \uFFFD that was there.\n└────',
])('a byte-order mark states the encoding of %j', (text) => {
  expect([converted(utf16(text)), converted(utf16(text).swap16(), 'koi8-r')]).toEqual([text, text])
})

test.each([
  ['windows-1252', bytes(latin('Café '), [0x93, 0x80, 0x94]), 'Café “€”'],
  ['windows-1251', Buffer.from('cff0e8e2e5f20a', 'hex'), 'Привет\n'],
  ['Shift_JIS', Buffer.from('93fa967b0a', 'hex'), '日本\n'],
  ['utf-16le', wide('One.\nTwo.\n'), 'One.\nTwo.\n'],
  ['utf-16be', wide('\nOne.\n').swap16(), '\nOne.\n'],
])('with no mark, %s has to be named', (encoding, from, text) => {
  expect(() => converted(from)).toThrow('does not guess')
  expect(converted(from, encoding)).toBe(text)
})

test.each([
  ['UTF-16 after UTF-8', bytes('# Rules\nOne\n', wide('Two\r\n')), 3],
  ['the same, with its mark', bytes('# Rules\r\nOné\r\n', utf16('Two\r\n')), 3],
  ['the same, after a UTF-8 mark', bytes('\uFEFFOne\n', wide('Two\r\n')), 2],
  ['the same, with no line end between', bytes('Be brief', wide('Two\r\n')), 1],
  ['an even number of bytes after UTF-16', bytes(utf16('One\r\nTwo\r\n'), 'Use pnpm.\n'), 3],
  ['an odd number', bytes(utf16('One\r\n'), 'Use npm.\n'), 2],
  ['with accents', bytes(utf16('One\r\n'), 'Café ok\r\n'), 2],
  ['with no line end', bytes(utf16('One\r\n'), 'Use pnpm'), 2],
  ['between two parts of UTF-16', bytes(utf16('One\r\n'), 'Use pnpm.\n', wide('Three\r\n')), 2],
  ['Latin-1 after UTF-8', bytes('Café\n\n', latin('Thé\n')), 3],
])('a mixed file is refused, whatever is named: %s', (_, from, line) => {
  for (const encoding of [undefined, 'windows-1252'])
    expect(() => converted(from, encoding)).toThrow(`mixes encodings: line ${line} `)
  expect(() => converted(from, 'utf-16le')).toThrow(/line \d/i)
})

test('a wrong name, UTF-32 and a file that needs nothing are refused', () => {
  expect(() => converted(latin('é'), 'klingon')).toThrow('There is no encoding "klingon"')
  expect(() => converted(latin('One\nCafé\n'), 'shift_jis')).toThrow('Line 2 is not shift_jis')
  expect(() => converted(Buffer.from('fffe000041000000', 'hex'))).toThrow('UTF-32')
  expect(() => converted(bytes('Café'), 'windows-1252')).toThrow('UTF-8 already')
})

test('the fix is offered only where it works as it is', () => {
  const offered = (file) => findingsIn({ 'AGENTS.md': file }, 'codex').map(({ cause, fixes }) => [cause, fixes.length])
  expect([utf16('One\n'), latin('Café\n'), bytes('One\n', wide('Two\n'))].flatMap(offered)).toEqual([
    ['', 1],
    ['unmarked', 0],
    ['mixed', 0],
  ])
})
