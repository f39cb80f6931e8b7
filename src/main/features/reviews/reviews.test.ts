import { existsSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { skill } from '../../../core/findings/findings.test-helper'
import { PERSONAL } from '../../../shared/projects'
import { engineOn } from '../../engine/engine.test-helper'
import { Cancelled } from '../../platform/caller'
import { sandboxWith } from '../../sandbox.test-helper'

function setUp(files = {}) {
  const sandbox = sandboxWith({ 'home/p': { git: true }, 'home/p/AGENTS.md': 'One.\n', ...files })
  const world = engineOn(sandbox, ['codex'])
  const file = sandbox.path('home/p/AGENTS.md')
  return { ...world, sandbox, file, planDelete: (caller) => world.call('files.planDelete', { path: file }, caller) }
}

test('a review writes nothing, says who loses the file, and can be applied once', async () => {
  const { file, planDelete, apply } = setUp()
  const review = await planDelete()
  expect(review.effects).toMatchObject([{ agent: 'codex', notes: [{ text: 'no longer gets `AGENTS.md`' }] }])
  expect(existsSync(file)).toBe(true)
  await apply(review)
  expect(existsSync(file)).toBe(false)
  await expect(apply(review)).rejects.toThrow('out of date')
})

test('a review of a file that has moved on is refused', async () => {
  const { sandbox, file, planDelete, apply } = setUp()
  const review = await planDelete()
  sandbox.write({ 'home/p/AGENTS.md': 'Two.\n' })
  await expect(apply(review)).rejects.toThrow('has changed since')
  expect(readFileSync(file, 'utf8')).toBe('Two.\n')
})

test('a long plan tells of its progress, and stops when it is cancelled', async () => {
  const names = Array.from({ length: 1500 }, (_, index) => `s${index}`)
  const { sandbox, call } = setUp(Object.fromEntries(names.map((name) => [`pack/${name}/SKILL.md`, skill(name)])))
  const [controller, told] = [new AbortController(), []]
  const progress = (each) => (told.push(each), controller.abort(new Cancelled()))
  const planning = call(
    'skills.planImport',
    { folder: sandbox.path('pack'), to: PERSONAL },
    { signal: controller.signal, progress },
  )
  await expect(planning).rejects.toThrow('Cancelled.')
  expect(told).toEqual([{ what: expect.any(String), done: expect.any(Number), total: expect.any(Number) }])
})
