import { expect, test } from 'vitest'
import { placeIn } from '../preview/preview.test-helper'
import { settingWrite } from './setting-edit'

function edited(text, format, keys, action, value) {
  const { files } = placeIn(text === undefined ? {} : { '/home/s': text })
  return Buffer.from(settingWrite(files, { path: '/home/s', format, keys, action, value }).after.bytes).toString()
}

test('JSON keeps its comments, tabs and line ends', () => {
  const text = '{\r\n\t// why\r\n\t"list": [\r\n\t\t"a"\r\n\t]\r\n}\r\n'
  expect(edited(text, 'json', ['list'], 'append', 'b')).toBe(text.replace('"a"', '"a",\r\n\t\t"b"'))
})

test('a missing file, and missing keys, are made', () => {
  expect(JSON.parse(edited(undefined, 'json', ['a', 'b'], 'append', 'c'))).toEqual({ a: { b: ['c'] } })
  expect(edited(undefined, 'toml', ['max'], 'set', 5)).toBe('max = 5\n')
})

test('TOML keeps its comments, and a new key goes before the tables', () => {
  const text = '# mine\nmodel = "big" # why\n\n[projects."/a"]\ntrust_level = "trusted"\n'
  expect(edited(text, 'toml', ['max'], 'set', 65536)).toMatch(
    /^# mine\nmodel = "big" # why\nmax = 65536\n\n\[projects."\/a"\]\n/,
  )
  expect(edited('max = 1 # low\n', 'toml', ['max'], 'set', 2)).toBe('max = 2 # low\n')
  expect(edited(text, 'toml', ['skills', 'config'], 'append', { enabled: false })).toBe(
    `${text}\n[[skills.config]]\nenabled = false\n`,
  )
})

test('a file that does not parse, or a key under a plain value, is left alone', () => {
  expect(() => edited('{', 'json', ['a'], 'set', 1)).toThrow('does not parse')
  expect(() => edited('{"a": 1}', 'json', ['a', 'b'], 'set', 1)).toThrow('by hand')
})

const OFF = { path: '/a', enabled: false }

test.each([
  ['json', '{\n  "a": [\n    "x" // why x\n  ]\n}\n', ['a'], 'b'],
  ['json', '{\r\n  "a": [\r\n    "x", /* why x */\r\n  ]\r\n}\r\n', ['a'], 'b'],
  ['json', '\uFEFF{\n  "a": [\n    // none yet\n  ]\n}\n', ['a'], 'b'],
  ['toml', '# mine\nmodel = "big" # why\n# last words\n', ['skills', 'config'], OFF],
  ['toml', '\uFEFF[skills]\r\n\r\n[[skills.config]]\r\nname = "x" # why\r\n', ['skills', 'config'], OFF],
])('%s: what is added and taken out again leaves the file as it was: %j', (format, text, keys, value) => {
  const added = edited(text, format, keys, 'append', value)
  expect(added.split('\n').find((line) => line.includes('why x')) ?? '"x"').toContain('"x"')
  expect(edited(added, format, keys, 'remove', value)).toBe(text)
})

test('the comments round what is taken out stay where they are', () => {
  const json = '{\n  "x": 1, // why x\n  // why a\n  "a": 2, // after a\n  "z": 3\n}\n'
  expect(edited(json, 'json', ['a'], 'unset')).toBe(json.replace('"a": 2, ', ''))
  const table = '[[skills.config]]\npath = "/a"\nenabled = false\n'
  const rest = '# model = "old"\n\n# servers\n[x]\na = 1\n\n# b\n[[skills.config]]\npath = "/b"\n# end\n'
  expect(edited(table + rest, 'toml', ['skills', 'config'], 'remove', OFF)).toBe(rest)
})

test('an item is taken out of a list on one line', () => {
  expect(edited('{ "a": ["x", "b"] }', 'json', ['a'], 'remove', 'b')).toBe('{ "a": ["x"] }')
  expect(edited('{ "a": ["b", "x"] }', 'json', ['a'], 'remove', 'b')).toBe('{ "a": ["x"] }')
  expect(edited('{ "a": { "b": 1, } }', 'json', ['a', 'b'], 'unset')).toBe('{ "a": {} }')
  expect(edited('a = ["x", "b"] # why\n', 'toml', ['a'], 'remove', 'b')).toBe('a = ["x"] # why\n')
})

test('an edit that would lose a comment is left to the user', () => {
  expect(() => edited('{ "a": [1 /* why */] }', 'json', ['a'], 'set', 2)).toThrow('by hand')
})
