import { expect, test } from 'vitest'
import { agentsToCheck } from '../agents/installed'
import { runTask } from '../base/task'
import { filesOf } from '../use-cases/inspect'
import { projectWith, rules, short, TOP } from './findings.test-helper'

const own = { 'AGENTS.md': rules('style'), 'CLAUDE.md': '@AGENTS.md\n', 'GEMINI.md': '@AGENTS.md\n' }
const others = { 'web/.clinerules': rules('web'), 'api/.agents/rules/a.md': rules('api'), 'db/.agents/rules.json': '{' }
const found = (files, ids) =>
  projectWith(files, ids.join())
    .findings()
    .map(({ id, path }) => `${id} ${short(path)}`)

test('the files of an agent that was not asked for bring no finding', () => {
  expect(found({ ...own, ...others }, agentsToCheck())).toEqual(found(own, agentsToCheck()))
})

test('they count once that agent is asked for', () => {
  expect(found({ ...own, ...others }, ['codex', 'cline'])).toContain('never-arrives web/.clinerules')
})

test('they are listed either way', () => {
  const { machine } = projectWith({ ...own, ...others }, 'codex')
  const { files } = runTask(filesOf(machine, { project: { path: TOP }, agents: ['codex'] }))
  expect(files.map(({ path }) => short(path))).toContain('web/.clinerules')
})
