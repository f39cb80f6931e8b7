import { expect, test } from 'vitest'
import { runTask } from '../../base/task'
import { pluginWith, under } from '../../plugin.test-helper'
import { check } from '../../use-cases/check'
import { findingsIn, projectWith, rowsIn, skill, TOP } from '../findings.test-helper'

const personalRows = (files) => rowsIn(under('~', files), 'claude-code', { isPersonal: true })
const BROKEN = { '.claude-plugin/plugin.json': '{' }

test('a plugin with a broken manifest is reported once, where it is turned on', () => {
  const files = pluginWith('/home', BROKEN)
  expect(personalRows(files)).toEqual(['warning plugin-not-loaded ~/.claude/settings.json:3 claude-code'])
  expect(rowsIn({ ...under('~', files), '.claude/settings.json': '{}' }, 'claude-code')).toEqual([])
})

test('each of a project’s plugins that is not installed is reported, but not to a check that leaves out the home folder', () => {
  const files = { '.claude/settings.json': '{ "enabledPlugins": {\n"a@shop": true,\n"b@shop": true } }' }
  expect(findingsIn(files, 'claude-code').map(({ id, line, text }) => [id, line, text])).toEqual([
    ['plugin-not-loaded', 2, 'a@shop'],
    ['plugin-not-loaded', 3, 'b@shop'],
  ])
  const request = { project: { path: TOP }, agents: ['claude-code'], isImpersonal: true }
  expect(runTask(check(projectWith(files, 'claude-code').machine, request)).findings).toEqual([])
})

test.each([
  ['one that loads', pluginWith('/home', { 'skills/ship/SKILL.md': skill('ship') })],
  ['a broken one that is off', pluginWith('/home', BROKEN, { isOn: false })],
  ['a fault in one of its skills', pluginWith('/home', { 'skills/ship/SKILL.md': `\uFEFF${skill('ship')}` })],
])('%s is not reported', (_, files) => {
  expect(personalRows(files)).toEqual([])
})

test('a plugin that a project turns on can overflow the listing there', () => {
  const many = Array.from({ length: 40 }, (_, n) => [`skills/s${n}/SKILL.md`, skill(`s${n}`, 'Long. '.repeat(200))])
  const home = pluginWith('/home', Object.fromEntries(many), { isOn: false })
  const files = { ...under('~', home), '.claude/settings.json': '{ "enabledPlugins": { "kit@shop": true } }' }
  expect(findingsIn(files, 'claude-code').map(({ id }) => id)).toEqual(['skills-over-budget'])
  expect(personalRows(home)).toEqual([])
})

test('a skill that the listing has no room for is no faulty skill', () => {
  const many = Array.from({ length: 400 }, (_, n) => [
    `.agents/skills/${'long-'.repeat(10)}${n}/SKILL.md`,
    skill(`${'long-'.repeat(10)}${n}`),
  ])
  expect(findingsIn(Object.fromEntries(many), 'codex').map(({ id }) => id)).toEqual(['skills-over-budget'])
})
