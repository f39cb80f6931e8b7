// A cloned repository can point anywhere. Nothing out there is written or recorded unasked.
import { readFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { rules, skill, utf16 } from '../../core/findings/findings.test-helper'
import { History } from '../history/history'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

const KEY = 'the private key\n'

function cloneWith(files, agents) {
  const sandbox = sandboxWith({ 'home/p': { git: true }, ...files })
  const world = engineOn(sandbox, agents)
  const at = (name) => sandbox.path(`home/${name}`)
  const history = new History(
    sandbox.path('data'),
    () => world.host,
    () => {},
  )
  const versions = async (name) => (await history.timeline(at(name))).items.filter((each) => each.path === at(name))
  async function planFix(id, means = 'files') {
    const { group } = (await world.findings({ project: at('p') })).find((each) => each.id === id)
    return world.call('findings.planFix', { group, means, project: at('p') })
  }
  return { ...world, sandbox, at, versions, planFix, read: (name) => readFileSync(at(name), 'utf8') }
}

test('a file that a setting names outside the project is written only once it is confirmed', async () => {
  const { add, at, call, planFix, apply, read } = cloneWith(
    {
      'home/p/opencode.json': '{ "instructions": ["~/notes/diary.txt"] }',
      'home/notes/diary.txt': { base64: utf16('Dear diary.\n').toString('base64') },
    },
    ['opencode'],
  )
  await add(at('p'))
  const review = await planFix('encoding')
  expect(review.confirm).toEqual([at('notes/diary.txt')])
  await expect(call('changes.apply', { id: review.id, confirmed: [] })).rejects.toThrow('needs your confirmation')

  const { stamp, isUnconfirmed } = await call('files.open', { path: at('notes/diary.txt') })
  const saving = await call('files.save', { path: at('notes/diary.txt'), text: 'Mine now.\n', stamp })
  expect([isUnconfirmed, saving.review.confirm]).toEqual([true, [at('notes/diary.txt')]])
  await apply(review)
  expect(read('notes/diary.txt')).toBe('Dear diary.\n')
})

const LONG = ['a', 'b', 'c'].map((topic) => `## About ${topic}\n\n${rules(topic, 700)}`).join('\n')

test.each([
  [
    'cut',
    'codex',
    {
      'home/p/AGENTS.md': LONG,
      'home/p/docs/guidance': { link: '../../.claude/rules' },
      'home/.claude/rules': { dir: true },
    },
  ],
  [
    'local-file-tracked',
    'claude-code',
    {
      'home/p/CLAUDE.local.md': rules('me'),
      'home/p/.gitignore': { link: '../.claude/CLAUDE.md' },
      'home/.claude/CLAUDE.md': 'Mine.\n',
    },
  ],
])('the fix for %s never writes a personal file', async (id, agent, files) => {
  const { add, at, planFix } = cloneWith(files, [agent])
  await add(at('p'))
  await expect(planFix(id)).rejects.toThrow('one of your personal files')
})

test('neither indexing nor opening copies what a link leads to, until it is confirmed', async () => {
  const { add, at, call, versions } = cloneWith(
    {
      'home/.ssh/id_x': KEY,
      'home/.ssh/id_y': KEY,
      'home/p/AGENTS.md': { link: '../.ssh/id_x' },
      'home/p/.agents/skills/s/SKILL.md': skill('s'),
      'home/p/.agents/skills/s/key': { link: '../../../../.ssh/id_y' },
    },
    ['codex'],
  )
  await add(at('p'))
  await vi.waitFor(async () => expect(await versions('p/.agents/skills/s/key')).toHaveLength(1), 10_000)
  expect((await call('files.open', { path: at('p/AGENTS.md') })).notKept).toContain('outside the project')
  await call('history.timeline', { path: at('p/AGENTS.md'), limit: 10 })
  expect([await versions('.ssh/id_x'), await versions('.ssh/id_y')]).toEqual([[], []])

  expect((await call('files.confirm', { path: at('p/AGENTS.md') })).notKept).toBeUndefined()
  expect(await versions('.ssh/id_x')).toHaveLength(1)
})

test('the links and imports of personal files stay trusted', async () => {
  const { indexed, at, call, versions } = cloneWith(
    {
      'home/.claude/CLAUDE.md': { link: '../dots/claude.md' },
      'home/dots/claude.md': '@~/more.txt\n',
      'home/more.txt': 'More.\n',
    },
    ['claude-code'],
  )
  await indexed()
  for (const name of ['dots/claude.md', 'more.txt'])
    await vi.waitFor(async () => expect(await versions(name)).toHaveLength(1), 10_000)
  for (const path of [at('more.txt'), at('.claude/CLAUDE.md')]) {
    const { stamp } = await call('files.open', { path })
    expect(await call('files.save', { path, text: 'New.\n', stamp })).toHaveProperty('saved')
  }
})
