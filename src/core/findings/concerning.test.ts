import { expect, test } from 'vitest'
import { runTask } from '../base/task'
import { check, fixChecked } from '../use-cases/check'
import { absolute, projectWith, rules, short, TOP } from './findings.test-helper'

function about(files, named, agents = 'codex', within = []) {
  const machine = { ...projectWith(files, agents).machine, countTokens: (text) => text.length }
  const request = { project: { path: TOP }, agents: agents.split(','), files: named.map(absolute), within }
  return runTask(check(machine, request)).findings.map(({ id, path }) => `${id} ${short(path)}`)
}

const STALE = {
  'AGENTS.md': 'Read [the guide](docs/guide.md#top), and run `npm run gone`.\n',
  'api/AGENTS.md': 'Read [the notes](notes.md).\n',
  'package.json': '{ "scripts": { "test": "x" } }',
  'src/main.ts': '',
}

test.each([
  [['src/main.ts'], []],
  [['src/gone.ts'], []],
  [['api/AGENTS.md'], ['stale-reference api/AGENTS.md']],
  [['docs/guide.md'], ['stale-reference AGENTS.md']],
  [['package.json'], ['stale-reference AGENTS.md']],
  [['.foreword.json'], ['stale-reference AGENTS.md', 'stale-reference api/AGENTS.md', 'stale-reference AGENTS.md']],
])('%s has %s', (named, found) => {
  expect(about(STALE, named)).toEqual(found)
})

test('folders and files add up', () => {
  expect(about(STALE, ['src/main.ts'], 'codex', [`${TOP}/src`])).toEqual(Array(2).fill('stale-reference AGENTS.md'))
})

test('a file answers for the cut that it causes below, also by the name of its link', () => {
  const files = {
    'AGENTS.md': rules('shop', 1000),
    'CLAUDE.md': { link: 'AGENTS.md' },
    'api/AGENTS.md': rules('api', 1000),
    'api/v2/AGENTS.md': rules('v2'),
    'web/AGENTS.md': rules('web'),
  }
  for (const name of ['AGENTS.md', 'CLAUDE.md'])
    expect(about(files, [name])).toEqual(['cut api/AGENTS.md', 'cut api/v2/AGENTS.md'])
  expect(about(files, ['api/v2/AGENTS.md'])).toEqual(['cut api/v2/AGENTS.md'])
  expect(about(files, ['web/AGENTS.md'])).toEqual([])
})

test('a deleted bridge or import answers for what no longer arrives', () => {
  expect(about({ 'AGENTS.md': rules('shop') }, ['GEMINI.md'], 'gemini-cli')).toEqual(['nothing-arrives AGENTS.md'])
  expect(about({ 'CLAUDE.md': '@docs/style.md\n' }, ['docs/style.md'], 'claude-code')).toEqual([
    'broken-import CLAUDE.md',
  ])
})

test('only a file that adds to a start over the budget answers for it', () => {
  const files = {
    '.foreword.json': '{ "budget": 900 }',
    'api/AGENTS.md': rules('api', 90),
    'web/AGENTS.md': rules('web'),
  }
  expect(about(files, ['api/AGENTS.md'])).toEqual(['over-budget .foreword.json'])
  expect(about(files, ['web/AGENTS.md'])).toEqual([])
})

test('a fix is kept to the named files', () => {
  const { machine } = projectWith({ 'AGENTS.md': 'a\u200B\u200B\u{E0041}\n', 'api/AGENTS.md': 'b\u{E0042}\n' }, 'codex')
  const request = { project: { path: TOP }, agents: ['codex'], files: [absolute('api/AGENTS.md')] }
  expect(runTask(fixChecked(machine, request, ['hidden-text'])).writes.map(({ path }) => short(path))).toEqual([
    'api/AGENTS.md',
  ])
})
