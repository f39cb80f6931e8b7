import { expect, test } from 'vitest'
import { runTask } from '../base/task'
import { ALL, projectWith, rules, skill, TOP } from '../findings/findings.test-helper'
import { inspect } from '../use-cases/inspect'
import { contextIn, preview } from '../use-cases/preview'
import { projectDetail } from '../use-cases/project-detail'

const countTokens = (text) => Math.ceil(text.length / 4)
const FILES = {
  'AGENTS.md': rules('the shop'),
  'CLAUDE.md': '@AGENTS.md\n',
  '~/.claude/CLAUDE.md': rules('me', 2),
  '.claude/skills/ship/SKILL.md': skill('ship'),
  '.agents/skills/ship/SKILL.md': skill('ship'),
  '~/.claude/skills/tidy/SKILL.md': skill('tidy'),
}

test.each(ALL.split(','))(
  '%s has one start-up cost on the dashboard, the project’s page, the preview and the context',
  (id) => {
    const { machine } = projectWith(FILES, id)
    const target = { project: { path: TOP }, agents: [id] }
    const [{ startup, hasExactText }] = preview(machine, { cwd: TOP, agents: [id] }, countTokens).previews
    expect(startup.isRough === true).toBe(!hasExactText)
    expect(runTask(inspect(machine, { ...target, key: TOP }, countTokens)).summary.cells[id].startup).toEqual(startup)
    expect(runTask(projectDetail(machine, target, countTokens)).folders[0].loads[id].startup).toEqual(startup)
    const [{ tokens, items }] = contextIn(machine, { cwd: TOP, agents: [id] }, countTokens)
    expect([tokens, items.reduce((sum, item) => sum + (item.tokens ?? 0), 0)]).toEqual([startup.total, startup.total])
  },
)

test('each item has its kind and origin, and a file costs what the preview’s row says', () => {
  const { machine } = projectWith(FILES, 'claude-code')
  const [{ context, sources }] = preview(machine, { cwd: TOP, agents: ['claude-code'] }, countTokens).previews
  expect(
    context
      .filter(({ kind }) => kind !== 'wrapper')
      .map(({ kind, origin, name, part }) => `${kind} ${origin} ${name} ${part}`),
  ).toEqual([
    'guidance personal ~/.claude/CLAUDE.md personalGuidance',
    'guidance project CLAUDE.md projectGuidance',
    'guidance project AGENTS.md projectGuidance',
    'skill personal tidy skills',
    'skill project ship skills',
  ])
  const cost = (rows) => rows.find(({ path }) => path === `${TOP}/AGENTS.md`).tokens
  expect(cost(context)).toBe(cost(sources))
})

test('a cell misses only what a finding says that it does, so a file that only imports another is no loss', () => {
  const missesIn = (files) => {
    const agents = ['claude-code', 'codex', 'gemini-cli']
    const { cells } = runTask(
      inspect(projectWith(files, ALL).machine, { project: { path: TOP }, agents, key: TOP }, countTokens),
    ).summary
    return agents.map((id) => cells[id].misses)
  }
  expect(missesIn(FILES)).toEqual([0, 0, 'all'])
  expect(missesIn({ ...FILES, 'web/CLAUDE.md': rules('the web') })).toEqual([0, 1, 'all'])
})
