// Whatever Foreword has shown can be got back.
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { skill } from '../../core/findings/findings.test-helper'
import { History } from '../history/history'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

const SKILL = 'home/p/.agents/skills/s'

test.each(['home/p/AGENTS.md', `${SKILL}/run.sh`])('%s, open in no project, outlives an overwrite', async (name) => {
  const sandbox = sandboxWith({ 'home/p': { git: true }, [`${SKILL}/SKILL.md`]: skill('s'), [name]: 'Shown.\n' })
  const { call } = engineOn(sandbox, ['codex'])
  const path = sandbox.path(name)
  expect((await call('files.open', { path })).notKept).toBeUndefined()
  sandbox.write({ [name]: 'Overwritten.\n' })
  const { items } = await call('history.timeline', { path, limit: 10 })
  const texts = await Promise.all(
    items.map(async ({ version }) => (await call('history.read', { path, version })).text),
  )
  expect(texts).toEqual(['Overwritten.\n', 'Shown.\n'])
})

test('a file that is overwritten while it is opened is shown as history has it', async () => {
  const sandbox = sandboxWith({ 'home/p': { git: true }, 'home/p/AGENTS.md': 'First.\n' })
  const { call } = engineOn(sandbox, ['codex'])
  const observe = vi.spyOn(History.prototype, 'observe').mockImplementationOnce(function (paths) {
    sandbox.write({ 'home/p/AGENTS.md': 'Second.\n' })
    observe.mockRestore()
    return this.observe(paths)
  })
  const { text, notKept } = await call('files.open', { path: sandbox.path('home/p/AGENTS.md') })
  expect([text, notKept]).toEqual(['Second.\n', undefined])
})

test('a skill that was deleted from outside comes back with all of its files', async () => {
  const names = Array.from({ length: 9 }, (_, index) => `refs/${index}.md`)
  const sandbox = sandboxWith({
    'home/p': { git: true },
    [`${SKILL}/SKILL.md`]: skill('s'),
    [`${SKILL}/run.sh`]: 'echo\n',
    ...Object.fromEntries(names.map((name) => [`${SKILL}/${name}`, name])),
  })
  chmodSync(sandbox.path(`${SKILL}/run.sh`), 0o755)
  const { call, add, apply } = engineOn(sandbox, ['codex'])
  await add(sandbox.path('home/p'))
  const recorded = async () => (await call('history.journal', { limit: 10 })).items.flatMap(({ versions }) => versions)
  await vi.waitFor(async () => expect(await recorded()).toHaveLength(11), 10_000)
  rmSync(sandbox.path(SKILL), { recursive: true })

  const path = sandbox.path(`${SKILL}/SKILL.md`)
  const [gone] = (await call('history.timeline', { path, limit: 1 })).items
  const review = await call('history.planRestore', { path, version: gone.previous })
  expect([review.summary, review.files.length]).toEqual(['Bring back the skill `s`', 11])
  await apply(review)
  expect(names.map((name) => readFileSync(sandbox.path(`${SKILL}/${name}`), 'utf8'))).toEqual(names)
  if (process.platform !== 'win32') expect(statSync(sandbox.path(`${SKILL}/run.sh`)).mode & 0o100).toBe(0o100)
})

test.runIf(process.platform === 'linux')(
  'a save in a folder whose name is not UTF-8 makes no second folder',
  async () => {
    const sandbox = sandboxWith({ 'home/p': { git: true } })
    mkdirSync(Buffer.concat([Buffer.from(sandbox.path('home/p/caf')), Buffer.from([0xe9])]))
    const { call } = engineOn(sandbox, ['codex'])
    const saving = call('files.save', {
      path: sandbox.path('home/p/caf\uFFFD/AGENTS.md'),
      text: 'Text.',
      stamp: 'absent',
    })
    await expect(saving).rejects.toThrow('not UTF-8')
    expect(readdirSync(sandbox.path('home/p'))).toHaveLength(2)
  },
)

test('a setting is taken back although other keys have changed since', async () => {
  const sandbox = sandboxWith({ 'home/.claude/skills/s/SKILL.md': skill('s'), 'home/.claude/settings.json': '{}\n' })
  const { call, indexed, apply } = engineOn(sandbox, ['claude-code'])
  await indexed()
  const keys = [sandbox.path('home/.claude/skills/s/SKILL.md')]
  await apply(await call('skills.planTurnOff', { keys, agent: 'claude-code' }))
  const settings = () => JSON.parse(readFileSync(sandbox.path('home/.claude/settings.json'), 'utf8'))
  sandbox.write({ 'home/.claude/settings.json': JSON.stringify({ ...settings(), theme: 'dark' }) })
  await apply(await call('history.planUndo', {}))
  expect(settings()).toEqual({ theme: 'dark' })
})
