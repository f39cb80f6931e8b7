import { rmSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { agentById, judgeRuns, noNotes, runTask } from '../../../core'
import { expectationOf } from '../../../core/activity/expectation'
import { freshMachine } from '../../platform/entries'
import { sandboxWith } from '../../sandbox.test-helper'

test.each([
  ['claude-code', 'CLAUDE.md'],
  ['pi', 'AGENTS.md'],
  ['gemini-cli', 'GEMINI.md'],
])('%s names its files, so a deleted one is told from text that the preview lacks', async (agent, name) => {
  const sandbox = sandboxWith({
    [`home/shop/${name}`]: 'Use pnpm.',
    'home/.gemini/settings.json': '{ "security": { "folderTrust": { "enabled": false } } }',
  })
  const [cwd, file] = [sandbox.path('home/shop'), sandbox.path(`home/shop/${name}`)]
  const machine = () => freshMachine({ home: sandbox.home, env: {}, platform: process.platform })
  const [{ text }] = expectationOf(machine(), agentById(agent), cwd).parts
  const sent = { digest: 'another', parts: [{ text: `${text}\nMore.` }] }
  await setTimeout(20)
  const runs = [{ ...noNotes(), id: 'run', agent, cwd, time: Date.now(), sent }]
  await setTimeout(20)

  sandbox.write({ 'home/shop/index.js': '' })
  expect(runTask(judgeRuns(machine(), { runs })).runs).toMatchObject([{ match: 'differs' }])
  rmSync(file)
  expect(runTask(judgeRuns(machine(), { runs })).runs).toMatchObject([{ match: 'changed-since', changed: [file] }])
})
