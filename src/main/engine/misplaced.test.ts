import { existsSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

const WORDS = 'Grind the rye first.\n'
const MILL = { 'home/mill': { git: true }, 'home/mill/AGENTS.md': 'Sweep the floor.\n' }

async function fixed(sandbox, agent, group, means) {
  const { add, call, apply, indexed, findings } = engineOn(sandbox, [agent])
  await add(sandbox.path('home/mill'))
  await apply(await call('findings.planFix', { group, means }))
  await indexed()
  await expect.poll(() => findings({}), { timeout: 20_000 }).toEqual([])
}

test.each([
  ['copilot-cli', 'home/mill/copilot-instructions.md', 'home/mill/.github/copilot-instructions.md'],
  ['pi', 'home/.pi/AGENTS.md', 'home/.pi/agent/AGENTS.md'],
])('for %s, the app moves %s', async (agent, from, to) => {
  const sandbox = sandboxWith({ ...MILL, [from]: WORDS })
  await fixed(sandbox, agent, 'misplaced:move', 'files')
  expect([existsSync(sandbox.path(from)), readFileSync(sandbox.path(to), 'utf8')]).toEqual([false, WORDS])
})

test('the app moves all the memory that a renamed project left behind', async () => {
  const sandbox = sandboxWith(MILL)
  const memoryOf = (folder) => `home/.claude/projects/${sandbox.path(folder).replace(/[^A-Za-z\d]/g, '-')}/memory`
  sandbox.write({ [`${memoryOf('home/barn')}/MEMORY.md`]: WORDS, [`${memoryOf('home/barn')}/oats.md`]: 'Roll them.\n' })
  await fixed(sandbox, 'claude-code', 'misplaced:memory:note', 'personal-setting')
  const moved = (name) => readFileSync(sandbox.path(`${memoryOf('home/mill')}/${name}`), 'utf8')
  expect([moved('MEMORY.md'), moved('oats.md')]).toEqual([WORDS, 'Roll them.\n'])
})

test('a personal file is not misplaced while a project’s settings make its agent read it', async () => {
  const sandbox = sandboxWith({ ...MILL, 'home/.gemini/AGENTS.md': WORDS })
  sandbox.write({
    'home/mill/.gemini/settings.json': JSON.stringify({ context: { fileName: 'AGENTS.md' } }),
    'home/.gemini/trustedFolders.json': JSON.stringify({ [sandbox.path('home/mill')]: 'TRUST_FOLDER' }),
  })
  const { add, indexed, findings } = engineOn(sandbox, ['gemini-cli'])
  await indexed()
  await expect.poll(() => findings({})).toMatchObject([{ id: 'misplaced' }])
  await add(sandbox.path('home/mill'))
  expect(await findings({})).toEqual([])
})
