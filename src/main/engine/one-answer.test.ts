// The app, the commands and the fixes give one answer, whatever any other window has done.
import { readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { readSuite } from '../../../conformance/suite.mjs'
import { isFullRun } from '../../../scripts/full-run.mjs'
import { runTask } from '../../core/base/task'
import { Place } from '../../core/disk/place'
import { dismissalKey } from '../../core/findings/config'
import { ALL, rules, skill } from '../../core/findings/findings.test-helper'
import { check } from '../../core/use-cases/check'
import { filesOf } from '../../core/use-cases/inspect'
import { PERSONAL } from '../../shared/projects'
import { freshMachine } from '../platform/entries'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

const TEAM = {
  'home/p': { git: true },
  'home/p/TEAM.md': rules('the team'),
  'home/.codex/config.toml': 'project_doc_fallback_filenames = ["TEAM.md"]\n',
}
const brief = ({ id, agents }) => `${id} ${agents}`
const memoryOf = (sandbox) =>
  `home/.claude/projects/${sandbox.path('home/p').replace(/[^A-Za-z\d]/g, '-')}/memory/MEMORY.md`

const suite = readSuite(path.join(import.meta.dirname, '../../../conformance'))
// Each tree starts an engine, so a quick run takes every fifth.
const trees = suite.trees.filter((_, index) => isFullRun || index % 5 === 0)

test.runIf(process.platform === 'linux').each(trees)('the app finds in $set/$name what `check` does', async (tree) => {
  const sandbox = sandboxWith(tree.files, tree)
  const agents = ALL.split(',')
  const { host, add, findings } = engineOn(sandbox, agents)
  const top = new Place(freshMachine(host), sandbox.cwd).project
  await add(top)
  for (const [key, project] of [[top, { path: top }], [PERSONAL]]) {
    const usedIn = project ? undefined : [top]
    const checked = runTask(check(freshMachine(host), { project, agents, usedIn })).findings
    expect(await findings({ project: key })).toEqual(
      checked.map((each) => ({ ...each, project: key, key: dismissalKey(each) })),
    )
  }
})

test('a file that only a setting names counts in the app, in `check` and in the fix', async () => {
  const sandbox = sandboxWith(TEAM)
  const agents = ['claude-code', 'codex']
  const { host, add, findings, call, apply, indexed } = engineOn(sandbox, agents)
  await add(sandbox.path('home/p'))
  const [found] = await findings()
  expect(brief(found)).toBe('nothing-arrives claude-code')
  const checked = runTask(check(freshMachine(host), { project: { path: sandbox.path('home/p') }, agents }))
  expect(checked.findings.map(brief)).toEqual([brief(found)])

  await apply(await call('findings.planFix', { group: found.group, means: 'files' }))
  expect(readFileSync(sandbox.path('home/p/CLAUDE.md'), 'utf8')).toBe('@TEAM.md\n')
  await indexed()
  expect(await findings()).toEqual([])
})

test('the agents of a project’s config count for its findings, and the user’s for its cells', async () => {
  const sandbox = sandboxWith({
    'home/p': { git: true },
    'home/p/AGENTS.md': rules('the shop'),
    'home/p/.foreword.json': '{ "agents": ["gemini-cli"] }',
  })
  const { add, findings, call } = engineOn(sandbox, ['codex'])
  const { projects } = await add(sandbox.path('home/p'))
  expect((await findings()).map(brief)).toEqual(['nothing-arrives gemini-cli'])
  expect(Object.keys(projects[0].summary.cells)).toEqual(['codex'])
  const typed = { path: sandbox.path('home/p/AGENTS.md'), text: rules('typing'), agents: ['codex'] }
  expect((await call('files.effect', typed)).marks.map(({ text }) => text)).toEqual(['Gemini CLI gets nothing'])
})

test('a snapshot has the files that the app has, memory and those named by settings among them', async () => {
  const sandbox = sandboxWith(TEAM)
  sandbox.write({ [memoryOf(sandbox)]: '- A note.\n' })
  const agents = ['claude-code', 'codex']
  const { host } = engineOn(sandbox, agents)
  const { files } = runTask(filesOf(freshMachine(host), { project: { path: sandbox.path('home/p') }, agents }))
  expect(files.map((file) => file.path).sort()).toEqual(
    [memoryOf(sandbox), 'home/p/TEAM.md'].map((name) => sandbox.path(name)),
  )
})

test('memory opens before anything has been previewed', async () => {
  const sandbox = sandboxWith(TEAM)
  sandbox.write({ [memoryOf(sandbox)]: '- A note.\n' })
  const { call } = engineOn(sandbox, ['claude-code'])
  expect((await call('files.open', { path: sandbox.path(memoryOf(sandbox)) })).text).toBe('- A note.\n')
})

test('what one window was shown still works after another has looked elsewhere', async () => {
  const sandbox = sandboxWith({
    'home/p': { git: true },
    'home/q': { git: true },
    'home/p/CLAUDE.md': '@../shared.txt\n',
    'home/shared.txt': 'Shared.\n',
    'home/p/.claude/skills/a/SKILL.md': skill('a'),
  })
  const agents = ['claude-code']
  const { call, apply } = engineOn(sandbox, agents)
  const lookAt = async (cwd) => {
    await call('preview.compare', { cwd, agents })
    return call('skills.catalog', { cwd, agents })
  }
  const [{ key }] = (await lookAt(sandbox.path('home/p'))).rows
  const review = await call('skills.planRename', { key, name: 'b' })

  await lookAt(sandbox.path('home/q'))
  for (let other = 0; other < 10; other++) await call('files.planDelete', { path: sandbox.path('home/p/CLAUDE.md') })

  expect((await call('files.open', { path: sandbox.path('home/shared.txt') })).text).toBe('Shared.\n')
  expect((await call('skills.detail', { key, agents })).text).toBe(skill('a'))
  expect(await apply(review)).toBeDefined()
})

test('two windows that type at once each get their effect', async () => {
  const sandbox = sandboxWith({ 'home/p': { git: true }, 'home/p/AGENTS.md': 'One.\n' })
  const { call } = engineOn(sandbox, ['codex'])
  const typing = (text) => call('files.effect', { path: sandbox.path('home/p/AGENTS.md'), text, agents: ['codex'] })
  const effects = await Promise.all([typing(''), typing(rules('more'))])
  expect(effects.map(({ receptions }) => receptions[0].folders)).toEqual([0, 1])
})
