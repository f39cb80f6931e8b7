import { expect, test } from 'vitest'
import { ABSENT, textFile } from '../disk/contents'
import { parseToml } from '../formats/toml'
import { withSettingUndone } from './setting-undo'

function undone(name, before, after, now) {
  const contents = withSettingUndone(
    name,
    before === undefined ? ABSENT : textFile(before),
    textFile(after),
    textFile(now),
  )
  return contents && Buffer.from(contents.bytes).toString()
}

test('one key goes back, and the comments, line ends and other keys stay', () => {
  const now = '# mine\r\nmax = 65536\r\nmodel = "new"\r\n'
  expect(undone('c.toml', 'max = 1\n', 'max = 65536\n', now)).toBe(now.replace('65536', '1'))
})

test('a key that was added goes, and so does an item, but not those added beside them since', () => {
  const after = '{ "off": { "a": true }, "list": ["a"] }'
  const now = '{ "off": { "a": true, "b": true }, "list": ["a", "b"], "theme": "dark" }'
  expect(JSON.parse(undone('s.json', undefined, after, now))).toEqual({ off: { b: true }, list: ['b'], theme: 'dark' })
})

test('a table of a list of tables goes', () => {
  const table = (name) => `[[skills.config]]\npath = "${name}"\nenabled = false\n`
  const text = undone('c.toml', '', table('a'), `${table('a')}\n${table('b')}`)
  expect(parseToml(text).value).toEqual({ skills: { config: [{ path: 'b', enabled: false }] } })
})

test.each([
  ['the key itself has changed', 's.json', '{ "a": 3 }'],
  ['the file no longer parses', 's.json', '{ "a": 2'],
  ['it is no settings file', 'AGENTS.md', '{ "a": 2, "b": 1 }'],
])('nothing is taken back if %s', (_, name, now) => {
  expect(undone(name, '{ "a": 1 }', '{ "a": 2 }', now)).toBeUndefined()
})
