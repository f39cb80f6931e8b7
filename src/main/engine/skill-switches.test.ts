// A skill is turned off and on, and stays as it was through every other action.
import { describe, expect, test } from 'vitest'
import { agents } from '../../core/agents/registry'
import { PERSONAL } from '../../shared/projects'
import { homeWith, skillAt } from './skills.test-helper'

const [OWN, MINE] = ['p/.agents/skills', '.agents/skills']
const able = agents.filter(({ remedies }) => remedies?.turnOffSkill).map(({ id }) => id)

describe.each(able)('%s', (agent) => {
  const [own, mine] = agent === 'claude-code' ? ['p/.claude/skills', '.claude/skills'] : [OWN, MINE]
  const trust = { '.pi/agent/trust.json': '{ "$ROOT/home/p": true }' }

  test('turns several skills off, and some on again', async () => {
    const all = ['a', 'b', 'c'].map((name) => `${mine}/${name}`)
    const { act, stateOf } = await homeWith(Object.assign({}, ...all.map(skillAt)), [agent])
    const states = () => Promise.all(all.map((folder) => stateOf(folder, agent)))
    expect((await act('TurnOff', all, { agent })).summary).toMatch(/^Turn off 3 skills/)
    expect(await states()).toEqual(['disabled', 'disabled', 'disabled'])
    await act('TurnOn', [all[0], all[2]], { agent })
    expect(await states()).toEqual(['offered', 'disabled', 'offered'])
    expect(await act('TurnOn', all, { agent })).toMatchObject({
      summary: expect.stringMatching(/^Turn on `b` for/),
      skipped: [expect.stringContaining('on already'), expect.stringContaining('on already')],
    })
    expect(await states()).toEqual(['offered', 'offered', 'offered'])
  })

  test('keeps a skill off through a rename and a move', async () => {
    const { act, stateOf } = await homeWith({ ...trust, ...skillAt(`${own}/old`) }, [agent])
    await act('TurnOff', `${own}/old`, { agent })
    const { files } = await act('Rename', `${own}/old`, { name: 'new' })
    expect(await stateOf(`${own}/new`, agent)).toBe('disabled')
    expect(files.filter(({ after }) => /\bold\b/.test(after.text))).toEqual([])
    const moved = await act('Copy', `${own}/new`, { to: PERSONAL, moves: true })
    const home = /home\/(.*)\/SKILL.md/.exec(moved.files[0].path)[1]
    expect(await stateOf(home, agent)).toBe('disabled')
  })
})

test.each([
  ['opencode', '.config/opencode/opencode.json', '{ "permission": { "skill": { "a*": "deny", "ab": "deny" } } }', 'a*'],
  ['pi', '.pi/agent/settings.json', '{ "skills": ["!a*"] }', '!a*'],
  ['gemini-cli', '.gemini/settings.json', '{ "skills": { "enabled": false } }', 'skills.enabled'],
])('%s: a setting that covers other skills is named and left alone', async (agent, file, settings, named) => {
  const { plan } = await homeWith({ ...skillAt(`${MINE}/ab`), [file]: settings }, [agent])
  await expect(plan('TurnOn', `${MINE}/ab`, { agent })).rejects.toThrow(named)
})

test('turning on keeps the rest of a TOML file', async () => {
  const config = '# Mine.\nmodel = "big"\n\n[[skills.config]]\nname = "a"\nenabled = false\n\n[tui]\nx = 1 # Why.\n'
  const { act, read } = await homeWith({ ...skillAt(`${MINE}/a`), '.codex/config.toml': config })
  await act('TurnOn', `${MINE}/a`, { agent: 'codex' })
  expect(read('.codex/config.toml')).toMatch(/^# Mine.\nmodel = "big"\n[^]*\[tui]\nx = 1 # Why.\n$/)
  expect(read('.codex/config.toml')).not.toContain('enabled')
})

test('a renamed personal skill stays off in just the project that turned it off', async () => {
  const { act, stateOf } = await homeWith({
    ...skillAt('.claude/skills/a'),
    'p/.claude/settings.local.json': '{ "skillOverrides": { "a": "off" } }',
    q: { git: true },
  })
  await act('Rename', '.claude/skills/a', { name: 'b' })
  const stateIn = (cwd) => stateOf('.claude/skills/b', 'claude-code', cwd)
  expect([await stateIn('p'), await stateIn('q')]).toEqual(['disabled', 'offered'])
})

test.each([
  ['user-invocable-only', 'off', 'disabled'],
  ['name-only', 'user-invocable-only', 'explicit'],
  ['off', 'on', 'offered'],
])('a rename keeps %s for the user and %s for a project', async (mine, own, state) => {
  const files = ['.claude/settings.json', 'p/.claude/settings.local.json']
  const { act, stateOf, read } = await homeWith({
    ...skillAt('.claude/skills/a'),
    [files[0]]: JSON.stringify({ skillOverrides: { a: mine } }),
    [files[1]]: JSON.stringify({ skillOverrides: { a: own } }),
  })
  const { effects } = await act('Rename', '.claude/skills/a', { name: 'b' })
  expect(files.map((file) => JSON.parse(read(file)).skillOverrides)).toEqual([{ b: mine }, { b: own }])
  expect(await stateOf('.claude/skills/b', 'claude-code')).toBe(state)
  expect(JSON.stringify(effects)).not.toContain('no longer has turned off')
})

test('a rename does not turn on another skill of the old name', async () => {
  const settings = { '.copilot/settings.json': '{ "disabledSkills": ["a"] }' }
  const { act, read } = await homeWith({ ...skillAt(`${MINE}/a`), ...skillAt(`${OWN}/a`), ...settings }, [
    'copilot-cli',
  ])
  await act('Rename', `${MINE}/a`, { name: 'b' })
  expect(JSON.parse(read('.copilot/settings.json')).disabledSkills).toEqual(['a', 'b'])
})

test.each([OWN, 'p/.claude/skills'])('making the copy in %s available does not get round a turn-off', async (home) => {
  const { act, plan } = await homeWith({ ...skillAt(`${OWN}/a`), ...skillAt('p/.claude/skills/a') })
  await act('TurnOff', `${OWN}/a`, { agent: 'codex' })
  await expect(plan('Share', `${home}/a`, { agents: ['codex'] })).rejects.toThrow('Codex has `a` turned off')
})

test('a move out of an agent’s own folder keeps the skill for it', async () => {
  const { act, stateOf } = await homeWith(skillAt('p/.claude/skills/a'), ['claude-code', 'codex', 'pi'])
  await act('Copy', 'p/.claude/skills/a', { to: PERSONAL, moves: true })
  expect(await stateOf(`${MINE}/a`, 'claude-code')).toBe('offered')
})
