import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

const DATA = { darwin: 'Library/Application Support', win32: 'AppData/Roaming' }[process.platform] ?? '.config'
const SETTINGS = '{\n  // Mine.\n  "chat.useAgentsMdFile": false,\n  "deploy.login": "rye-and-oats",\n}\n'

test.each([
  [`home/${DATA}/Code/User/settings.json`, 'personal-setting'],
  ['home/mill/.vscode/settings.json', 'project-setting'],
])('a fix to %s shows and keeps none of the editor’s other values', async (name, means) => {
  const sandbox = sandboxWith({ 'home/mill': { git: true }, 'home/mill/AGENTS.md': 'Sweep.\n', [name]: SETTINGS })
  const path = sandbox.path(name)
  const { add, call, apply } = engineOn(sandbox, ['copilot-vscode'])
  await add(sandbox.path('home/mill'))
  expect((await call('history.timeline', { path, limit: 10 })).items).toEqual([])

  const [{ group }] = await call('findings.list', { perGroup: 1 })
  const review = await call('findings.planFix', { group, means })
  await apply(review)
  expect(readFileSync(path, 'utf8')).toBe(SETTINGS.replace('false', 'true'))
  const { items } = await call('history.timeline', { path, limit: 10 })
  const kept = await Promise.all(items.map(({ version }) => call('history.read', { path, version })))
  for (const shown of [review, kept].map((each) => JSON.stringify(each))) {
    expect(shown).toContain('chat.useAgentsMdFile')
    expect(shown).not.toContain('rye-and-oats')
  }
})
