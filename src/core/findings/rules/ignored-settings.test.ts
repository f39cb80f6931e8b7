import { expect, test } from 'vitest'
import { findingsIn, rowsIn, TOKEN } from '../findings.test-helper'

const SETTINGS = '.claude/settings.json'

test.each([
  ['a value of the wrong type', { [SETTINGS]: '{ "enabledPlugins": { "kit@shop": "yes" } }' }, SETTINGS],
  ['broken JSON in a subfolder', { [`web/${SETTINGS}`]: '{ "model": ' }, `web/${SETTINGS}`],
])('%s is reported', (_, files, path) => {
  expect(rowsIn(files, 'claude-code')).toEqual([`warning settings-ignored ${path}:1 claude-code`])
})

test('a personal file is reported once, with its cause and without its text', () => {
  const files = { '~/.codex/config.toml': `model = "a"\ntoken = ${TOKEN}\n` }
  const [finding, ...more] = findingsIn(files, 'codex', { isPersonal: true })
  expect(finding).toMatchObject({ id: 'settings-ignored', isInSettings: true, fixes: [] })
  expect(finding.message).toContain('does not parse')
  expect(finding.message).not.toContain(TOKEN.slice(4))
  expect([...more, ...findingsIn(files, 'codex')]).toEqual([])
})

test.each([
  ['sound settings', '{ "model": "opus", "unheardOf": 1 }', 'claude-code'],
  ['a blank file', '\n', 'claude-code'],
  ['the file of an agent that is not in use', '{', 'codex'],
])('%s is not reported', (_, text, agent) => {
  expect(rowsIn({ [SETTINGS]: text }, agent)).toEqual([])
})
