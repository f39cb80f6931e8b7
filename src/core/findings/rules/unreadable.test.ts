import { expect, test } from 'vitest'
import { runTask } from '../../base/task'
import { Failure } from '../../disk/disk'
import { check } from '../../use-cases/check'
import { absolute, projectWith, rules, short, skill } from '../findings.test-helper'

function withFailing(name, failure, files, ids, isPersonal = false) {
  const { machine } = projectWith(files, ids)
  const bytes = (at) => (at === absolute(name) ? new Failure(failure) : machine.disk.bytes(at))
  const target = { agents: ids.split(','), project: isPersonal ? undefined : { path: '/home/shop' } }
  return runTask(check({ ...machine, disk: { ...machine.disk, bytes } }, target)).findings.map(
    ({ severity, id, path, message }) => `${severity} ${id} ${short(path)}: ${message}`,
  )
}

test.each([
  ['AGENTS.md', 'codex', 'Codex'],
  ['.claude/rules/flour.md', 'claude-code', 'Claude Code'],
  ['.claude/agents/miller.md', 'claude-code', 'Claude Code'],
  ['.claude/settings.json', 'claude-code', 'Claude Code'],
  ['.agents/skills/grind/SKILL.md', 'opencode', 'opencode'],
  ['~/.codex/AGENTS.md', 'codex', 'Codex'],
])('%s without permission is one error', (name, id, who) => {
  const files = { 'AGENTS.md': rules('the mill'), [name]: skill('grind') }
  expect(withFailing(name, 'denied', files, id, name.startsWith('~'))).toEqual([
    `error unreadable ${name}: ${who} cannot read \`${name}\`. You do not have permission to read it.`,
  ])
})

test('past Foreword’s own limit, nothing is claimed of the agent', () => {
  expect(withFailing('AGENTS.md', 'too-large', { 'AGENTS.md': 'Grind.' }, 'pi')).toEqual([
    expect.stringMatching(/^warning unreadable AGENTS.md: What pi gets from `AGENTS.md` is not known\./),
  ])
})

test('is quiet about a file that none of the agents would open', () => {
  expect(withFailing('GEMINI.md', 'denied', { 'AGENTS.md': 'Grind.', 'GEMINI.md': 'Sift.' }, 'codex')).toEqual([])
})

test('a folder that cannot be listed is a note, until it is excluded', () => {
  const { machine } = projectWith({ 'AGENTS.md': 'Grind.', 'store/AGENTS.md': 'Sift.' }, 'codex')
  const denying = (list) => (at) => (at === absolute('store') ? new Failure('denied') : list(at))
  const disk = { ...machine.disk, scan: denying(machine.disk.scan), entries: denying(machine.disk.entries) }
  const findingsWith = (exclude) =>
    runTask(check({ ...machine, disk }, { agents: ['codex'], project: { path: '/home/shop', exclude } })).findings
  expect(findingsWith([])).toMatchObject([{ id: 'unreadable', severity: 'note', message: '`store` cannot be read.' }])
  expect(findingsWith(['store'])).toEqual([])
})
