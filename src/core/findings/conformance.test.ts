import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { readSuite, Sandbox } from '../../../conformance/suite.mjs'
import { nodeDisk } from '../../main/platform/node-disk'
import { selectAgents } from '../agents/select'
import { runTask } from '../base/task'
import { CachedDisk } from '../disk/cached-disk'
import { Place } from '../disk/place'
import { check } from '../use-cases/check'

const { trees } = readSuite(path.join(import.meta.dirname, '../../../conformance'))

test.runIf(process.platform === 'linux').each(trees)('findings in $set/$name are well formed', (tree) => {
  const sandbox = new Sandbox(tree)
  onTestFinished(() => sandbox.remove())
  const machine = { disk: new CachedDisk(nodeDisk, path), home: sandbox.home, env: sandbox.env, platform: 'linux' }
  const { project: top, files } = new Place(machine, sandbox.cwd)
  const agents = selectAgents().map(({ id }) => id)
  const malformed = [{ agents }, { agents, project: { path: top } }]
    .flatMap((target) => runTask(check(machine, target)).findings)
    .filter(
      ({ path: at, line, message, agents: ids }) =>
        !files.isPresent(at) || line < 1 || ids.length === 0 || !message.endsWith('.') || /undefined|NaN/.test(message),
    )
  expect(malformed).toEqual([])
})
