import { expect, test } from 'vitest'
import { runTask } from '../base/task'
import { replacing } from '../changes/change'
import { ABSENT, textFile } from '../disk/contents'
import { absolute, projectWith, rules, short, skill, TOKEN, TOP } from '../findings/findings.test-helper'
import { provenFixes } from '../fixes/prove'
import { effectOfChange } from './effect-of-change'

/** `changes` gives each file's new text, or null to delete it. */
function consequencesOf(files, ids, changes) {
  const { machine, place } = projectWith(files, ids)
  const writes = Object.entries(changes).map(([name, text]) =>
    replacing(place.files, absolute(name), text === null ? ABSENT : textFile(text)),
  )
  return runTask(
    effectOfChange(machine, { writes, agents: ids.split(','), projects: [{ path: TOP }] }, (text) => text.length),
  )
}
const notesOf = ({ effects }) =>
  effects.flatMap(({ agent, notes }) => notes.map(({ text, where }) => `${agent} ${text} in ${where.map(short)}`))
const fixOf = (files, ids, id, means) => {
  const { machine, target } = projectWith(files, ids)
  return runTask(provenFixes(machine, target, (finding) => finding.id === id, [means]))
}

test('a line that moves with its links aimed anew is not lost, but one that leads elsewhere is', () => {
  const files = { 'CLAUDE.md': '[a](docs/a.md) @docs/b.md\n[c](#c)\n[d](d.md)\n' }
  const moved = { 'CLAUDE.md': 'Moved.\n', 'docs/page.md': '[a](a.md) @./b.md\n[c](../CLAUDE.md#c)\n[d](e/d.md)\n' }
  expect(consequencesOf(files, 'claude-code', moved).lost).toMatchObject([{ lines: ['[d](d.md)'] }])
})

test('lines are lost only if no file has them afterwards, and a credential among them is not shown', () => {
  const files = { 'AGENTS.md': '- Shared.\n', 'CLAUDE.md': `- Shared.\r\n- Only here.\r\nkey ${TOKEN}\r\n` }
  const { lost } = consequencesOf(files, 'claude-code', { 'CLAUDE.md': '@AGENTS.md\n' })
  expect(lost).toEqual([{ path: `${TOP}/CLAUDE.md`, lines: ['- Only here.', '(a line with a credential)'], total: 2 }])
})

test('a loss is named with its folders, and the tokens with theirs', () => {
  const files = {
    'AGENTS.md': rules('top'),
    'api/AGENTS.md': rules('api'),
    'api/v2/AGENTS.md': rules('v2'),
    'web/AGENTS.md': 'Web.',
  }
  const consequences = consequencesOf(files, 'codex', { 'api/AGENTS.md': null })
  expect(notesOf(consequences)).toEqual(['codex no longer gets `api/AGENTS.md` in api,api/v2'])
  expect(consequences.effects).toMatchObject([{ folders: 2, folder: `${TOP}/api`, lines: { gained: 0, lost: 10 } }])
})

test.each([
  ['an agent whose text is not known', 'cursor', 'AGENTS.md', 'Old.\n'],
  ['a rule that waits for a file', 'claude-code', '.claude/rules/a.md', '---\npaths: "*.ts"\n---\nOld.\n'],
  ['the body of a skill', 'codex', '.agents/skills/a/SKILL.md', skill('a')],
])('an edit is a change, also for %s', (_, agent, name, text) => {
  expect(consequencesOf({ [name]: text }, agent, { [name]: `${text}More.\n` }).effects[0].folders).toBe(1)
})

test('a link that becomes a file is not both gained and lost', () => {
  const files = { 'AGENTS.md': { link: 'notes.md' }, 'notes.md': 'One.\nTwo.\n' }
  expect(notesOf(consequencesOf(files, 'codex', { 'AGENTS.md': 'One.\n' }))).toEqual([
    'codex no longer gets some lines of `AGENTS.md` in ~/shop',
  ])
})

test('a rename that turns a skill on again says so', () => {
  const files = {
    '.claude/skills/a/SKILL.md': skill('a'),
    '.claude/settings.local.json': '{ "skillOverrides": { "a": "off" } }',
  }
  const changes = { '.claude/skills/a/SKILL.md': null, '.claude/skills/b/SKILL.md': skill('b') }
  expect(notesOf(consequencesOf(files, 'claude-code', changes))).toEqual([
    'claude-code is now offered the skill `b` in ~/shop',
    'claude-code no longer has turned off the skill `a` in ~/shop',
  ])
})

test('new findings and targets that git ignores are named', () => {
  const { newFindings, ignored } = consequencesOf({ '.gitignore': 'CLAUDE.md\n' }, 'claude-code', {
    'CLAUDE.md': 'See @docs/gone.md\n',
  })
  expect([newFindings.map(({ id }) => id), ignored.map(short)]).toEqual([['broken-import'], ['CLAUDE.md']])
})

test('no fix moves text to a file that git ignores, or puts a setting for everyone in one', () => {
  const long = ['a', 'b', 'c'].map((topic) => `## About ${topic}\n\n${rules(topic, 700)}`).join('\n')
  const moving = fixOf({ 'AGENTS.md': long, '.gitignore': 'docs/\n' }, 'codex', 'cut', 'files')
  expect([moving.writes, moving.left[0].why]).toEqual([[], expect.stringContaining('which git ignores')])
  const setting = fixOf(
    { 'AGENTS.md': 'Text.\n', '.gitignore': '.gemini/\n' },
    'gemini-cli',
    'nothing-arrives',
    'project-setting',
  )
  expect([setting.writes, setting.left[0].why]).toEqual([[], expect.stringContaining('would not reach anyone else')])
})

test('a fix is not refused for an error that was there before, under the file’s old name', () => {
  const { writes, left } = fixOf({ 'agents.md': rules('shop') }, 'codex,gemini-cli', 'nothing-arrives', 'files')
  expect(left.map(({ why }) => why)).toEqual(['The fix works only for Codex.'])
  expect(writes.map(({ path }) => short(path))).toEqual(expect.arrayContaining(['AGENTS.md', 'agents.md']))
})

test('the tokens of an agent whose text is not known are marked rough', () => {
  const { effects } = consequencesOf({ 'AGENTS.md': 'Old.\n' }, 'codex,cursor', {
    'AGENTS.md': 'Old.\nAnd much more.\n',
  })
  expect(effects.map(({ tokens }) => [tokens.after > tokens.before, tokens.isRough])).toEqual([
    [true, undefined],
    [true, true],
  ])
})
