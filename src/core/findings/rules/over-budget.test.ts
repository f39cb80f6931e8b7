import { expect, test } from 'vitest'
import { runTask } from '../../base/task'
import { check } from '../../use-cases/check'
import { contextIn } from '../../use-cases/preview'
import { projectWith, rules, short, skill, TOP } from '../findings.test-helper'

const countTokens = (text) => text.split(/\s+/).filter(Boolean).length
const FILES = { 'AGENTS.md': rules('shop', 20), 'api/AGENTS.md': rules('api', 40), 'web/AGENTS.md': rules('web', 5) }

function over(budget, files = {}, agents = 'codex') {
  const config = typeof budget === 'string' ? budget : JSON.stringify({ budget })
  const { machine } = projectWith({ ...FILES, ...files, '.foreword.json': config }, agents)
  const request = { project: { path: TOP }, agents: agents.split(',') }
  return runTask(check({ ...machine, countTokens }, request)).findings.filter(({ id }) => id === 'over-budget')
}

const cost = (cwd, agent = 'codex') =>
  contextIn(projectWith(FILES, agent).machine, { cwd, agents: [agent] }, countTokens)[0].tokens

test('caps the number that `context` gives, in the costliest folder', () => {
  const most = cost(`${TOP}/api`)
  expect(over(most)).toEqual([])
  const [finding, ...others] = over(most - 1)
  expect(others).toEqual([])
  expect(finding).toMatchObject({ severity: 'error', agents: ['codex'], folder: `${TOP}/api` })
  expect([finding.path, finding.other].map(short)).toEqual(['.foreword.json', 'api/AGENTS.md'])
  expect(finding.message).toContain(
    `Codex starts with about ${most} tokens in \`api\`, 1 over the budget of ${most - 1}. Largest: \`api/AGENTS.md\` (200), \`AGENTS.md\` (100)`,
  )
})

test('it measures each folder that is over, and not only the worst', () => {
  const [before] = over(50)
  const [after] = over(50, { 'web/AGENTS.md': rules('web', 6) })
  expect(after.measures.map(({ size }, index) => size - before.measures[index].size)).toEqual([0, 0, 5])
  expect(after.message).toContain('It is over in 2 more folders.')
})

test('personal files and those that git ignores do not count', () => {
  const own = {
    '~/.codex/AGENTS.md': rules('me', 50),
    '~/.agents/skills/mine/SKILL.md': skill('mine'),
    '.gitignore': 'AGENTS.override.md\n',
    'api/AGENTS.override.md': rules('mine', 500),
  }
  expect(over(50, own)).toEqual(over(50))
})

test('each agent has a finding of its own, and one that is not named has no cap', () => {
  const agents = 'codex,opencode,cursor'
  expect(over(10, {}, agents).flatMap((each) => each.agents)).toEqual(['codex', 'cursor', 'opencode'])
  const [rough, ...others] = over('\uFEFF{\r\n// a "budget"\r\n"budget": { "Cursor": 10, "codex": 9000 }}', {}, agents)
  expect(others).toEqual([])
  expect(rough).toMatchObject({ agents: ['cursor'], line: 3, message: expect.stringMatching(/roughly.*is not known/) })
})

test.each([
  ['"4000"', '"budget" is not a whole number'],
  ['-1', '"budget" is not a whole number'],
  ['1.5', '"budget" is not a whole number'],
  ['null', '"budget" is not a whole number'],
  ['[1]', '"budget" is not a whole number'],
  ['{ "codex": "4k" }', 'The "budget" of "codex" is not'],
  ['{ "kodex": 1 }', 'There is no agent "kodex"'],
])('a budget of %s is refused', (value, why) => {
  expect(() => over(`{ "budget": ${value} }`)).toThrow(why)
})
