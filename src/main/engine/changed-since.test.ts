import { rmSync } from 'node:fs'
import { relative } from 'node:path'
import { expect, test, vi } from 'vitest'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

test('an edit is listed once, with its diff from the last look, and so is a deletion', async () => {
  const sandbox = sandboxWith({
    'home/p': { git: true },
    'home/p/AGENTS.md': 'One.\n',
    'home/p/CLAUDE.md': { link: 'AGENTS.md' },
    'home/p/GEMINI.md': { link: 'AGENTS.md' },
  })
  const [project, path] = [sandbox.path('home/p'), sandbox.path('home/p/AGENTS.md')]
  const { add, call, indexed } = engineOn(sandbox, ['codex', 'claude-code'])
  const recorded = (length) =>
    vi.waitFor(async () => expect((await call('history.journal', {})).items).toHaveLength(length), 10_000)
  const listed = (...expected) =>
    vi.waitFor(async () => {
      const { changes } = await indexed()
      expect(changes.map((each) => [each.kind, relative(project, each.path), each.links?.length])).toEqual(expected)
    }, 10_000)
  const diff = async () => Object.values(await call('history.sinceSeen', { project, path })).map(({ text }) => text)
  await add(project)
  await recorded(1)

  for (const [index, text] of ['Two.\n', 'Three.\n'].entries()) {
    sandbox.write({ 'home/p/AGENTS.md': text })
    await recorded(2 + index)
  }
  await listed(['edited', 'AGENTS.md', 2])
  expect(await diff()).toEqual(['One.\n', 'Three.\n'])

  await call('projects.markSeen')
  rmSync(path)
  await listed(['deleted', 'AGENTS.md', 2])
  expect(await diff()).toEqual(['Three.\n', ''])
  await expect(call('history.sinceSeen', { project, path: sandbox.path('home/other.md') })).rejects.toThrow('no longer')
})

test('an edit stays listed when its only reader is unticked, until it is seen or excluded', async () => {
  const sandbox = sandboxWith({
    'home/p': { git: true },
    'home/.codex/config.toml': 'project_doc_fallback_filenames = ["TEAM.md"]\n',
    'home/p/old/CLAUDE.md': 'Old.\n',
    'home/p/TEAM.md': 'One.\n',
    'home/p/old/TEAM.md': 'One.\n',
  })
  const [project, path] = [sandbox.path('home/p'), sandbox.path('home/p/TEAM.md')]
  const { add, call, engine, host, indexed } = engineOn(sandbox, ['codex', 'claude-code'])
  const listed = (agents, ...expected) =>
    vi.waitFor(async () => {
      const { changes, projects } = await indexed()
      expect(Object.keys(projects[0].summary.cells)).toHaveLength(agents)
      expect(changes.map((each) => relative(project, each.path)).sort()).toEqual(expected)
    }, 10_000)
  await add(project)
  await listed(2)
  sandbox.write({ 'home/p/TEAM.md': 'Two.\n', 'home/p/old/TEAM.md': 'Two.\n' })
  await listed(2, 'TEAM.md', 'old/TEAM.md')

  engine.configure({ host, agents: ['claude-code'] })
  await listed(1, 'TEAM.md', 'old/TEAM.md')
  expect((await call('history.sinceSeen', { project, path })).after.text).toBe('Two.\n')
  await call('projects.update', { project, exclude: ['old'] })
  await listed(1, 'TEAM.md')
  await call('projects.markSeen')
  await listed(1)
})
