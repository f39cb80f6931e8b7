import { expect, test, vi } from 'vitest'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

test('the app holds the dashboard’s figure to the budget, and follows a change of it', async () => {
  const sandbox = sandboxWith({ 'home/p': { git: true }, 'home/p/AGENTS.md': 'One.\n', 'home/p/.foreword.json': '{}' })
  const { add, call } = engineOn(sandbox, ['codex'])
  const { total } = (await add(sandbox.path('home/p'))).projects[0].summary.cells.codex.startup
  sandbox.write({ 'home/p/.foreword.json': `{ "budget": ${total - 1} }` })
  const found = async () => JSON.stringify(await call('findings.list', {}))
  await vi.waitFor(
    async () => expect(await found()).toContain(`about ${total} tokens at the project’s top, 1 over`),
    10_000,
  )
  const effect = await call('files.effect', {
    path: sandbox.path('home/p/AGENTS.md'),
    text: 'Two.\n',
    agents: ['codex'],
  })
  expect(effect.receptions).toHaveLength(1)
})
