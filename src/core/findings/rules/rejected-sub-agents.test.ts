import { expect, test } from 'vitest'
import { findingsIn, rowsIn, skill } from '../findings.test-helper'

const AT = '.claude/agents/scout.md'

test.each([
  ['no description', '---\nname: scout\n---\nLook.', '`description`'],
  ['no front matter', 'Look.', '`name`'],
])('a sub-agent with %s is reported', (_, text, cause) => {
  expect(rowsIn({ [AT]: text }, 'claude-code,codex')).toEqual([`warning sub-agent-rejected ${AT}:1 claude-code`])
  expect(findingsIn({ [AT]: text }, 'claude-code')[0].message).toContain(cause)
})

test('a personal one is reported once, and not with each project', () => {
  const files = { [`~/${AT}`]: 'Look.', '.claude/agents/sound.md': skill('sound') }
  expect(rowsIn(files, 'claude-code', { isPersonal: true })).toEqual([
    `warning sub-agent-rejected ~/${AT}:1 claude-code`,
  ])
  expect(rowsIn(files, 'claude-code')).toEqual([])
})

test('one in a file that personal settings name is reported', () => {
  const files = {
    '~/.codex/config.toml': '[agents.mute]\nconfig_file = "roles/mute.toml"\n',
    '~/.codex/roles/mute.toml': 'model = "small"\n',
  }
  expect(rowsIn(files, 'codex', { isPersonal: true })).toEqual([
    'warning sub-agent-rejected ~/.codex/roles/mute.toml:1 codex',
  ])
})

test.each([
  ['a sound one', { [AT]: skill('scout') }],
  ['one with CRLF', { [AT]: skill('scout').replaceAll('\n', '\r\n') }],
  ['a README', { '.claude/agents/README.md': 'Our sub-agents.' }],
  ['a fixture', { [`test/fixtures/${AT}`]: 'Look.' }],
])('%s is not reported', (_, files) => {
  expect(rowsIn(files, 'claude-code')).toEqual([])
})
