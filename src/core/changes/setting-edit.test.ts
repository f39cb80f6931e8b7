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
