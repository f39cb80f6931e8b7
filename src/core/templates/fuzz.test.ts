import fc from 'fast-check'
import { stringify } from 'smol-toml'
import { expect, test } from 'vitest'
import { damaged, misshapen, runs, soup } from '../formats/fuzz.test-helper'
import { placeIn } from '../preview/preview.test-helper'
import { findCommands } from './commands/find'
import { fillTemplate } from './fill'

test('the fields of any template lie in order inside its text', () => {
  const { files } = placeIn({ '/home/shop/package.json': '{"scripts": {"test": "x"}}' })
  const bodies = soup(['[[field', ' test', ' scope', ' skill', ': hint', '[[field test]]', ']]', '[', ']', 'a\n'])
  fc.assert(
    fc.property(bodies, (body) => {
      const { text, fields } = fillTemplate({ body }, files, '/home/shop/.claude/rules/a.md')
      const ends = [0, ...fields.flatMap(({ from, to }) => [from, to]), text.length]
      expect(ends).toEqual(ends.toSorted((a, b) => a - b))
      if (fields.length === 0) expect(text).toBe(body.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'))
    }),
    runs(1000),
  )
})

const toml = (sound) => misshapen(sound).map((value) => stringify(tableOf(value)))
const tableOf = (value) => JSON.parse(JSON.stringify({ ...value }, (_, inner) => inner ?? false))
const recipes = soup(['test', 'all', 'install', ':', ':=', ' ', '\n', '\t', 'define ', 'endef', 'alias ', '@', '+a'])

test.each([
  ['package.json', misshapen({ packageManager: 'pnpm@9', scripts: { test: 'a', dev: 'b' } }).map(JSON.stringify)],
  ['Cargo.toml', toml({ package: { 'default-run': 'a' }, workspace: {}, bin: [{ name: 'a' }] })],
  [
    'pyproject.toml',
    toml({
      project: { dependencies: ['pytest>=8'], 'optional-dependencies': { lint: ['ruff'] } },
      'dependency-groups': { dev: ['mypy'] },
      tool: { uv: {}, poetry: { group: { dev: { dependencies: { black: '*' } } } } },
    }),
  ],
  ['go.mod', soup(['module ', 'shop', '\n', '//'])],
  ['Makefile', recipes],
  ['justfile', recipes],
])('any %s gives commands of one line, or a sentence on why not', (name, texts) => {
  let found = 0
  fc.assert(
    fc.property(damaged(texts), (text) => {
      const { commands, problems } = findCommands(placeIn({ [`/home/shop/${name}`]: text }).files, '/home/shop')
      for (const { command } of Object.values(commands)) expect(command).toMatch(/^\w.*$/)
      for (const problem of problems) expect(problem).toMatch(/gave no commands\. .*\.$/)
      found += Object.keys(commands).length
    }),
    runs(400),
  )
  expect(found).toBeGreaterThan(0)
})
