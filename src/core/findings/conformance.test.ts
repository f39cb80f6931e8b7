import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { readSuite, Sandbox } from '../../../conformance/suite.mjs'
import { nodeDisk } from '../../main/engine/node-disk'
import { selectAgents } from '../agents/select'
import { CachedDisk } from '../disk/cached-disk'
import { finish } from '../pausable'
import { Place } from '../preview/place'
import { crawl } from '../projects/crawl'
import { findingsOf } from './findings'
import { auditOf } from './subject'

const { trees } = readSuite(path.join(import.meta.dirname, '../../../conformance'))

test.runIf(process.platform === 'linux').each(trees)('findings in $set/$name are well formed', (tree) => {
  const sandbox = new Sandbox(tree)
  onTestFinished(() => sandbox.remove())
  const machine = { disk: new CachedDisk(nodeDisk, path), home: sandbox.home, env: sandbox.env, platform: 'linux' }
  const { project: top, files } = new Place(machine, sandbox.cwd)
  const project = { path: top, crawl: finish(crawl(nodeDisk, path, { path: top, exclude: [] })) }
  const agents = selectAgents()
  const malformed = [{ agents }, { agents, project }]
    .flatMap((subject) => finish(findingsOf(auditOf(machine, subject))))
    .filter(
      ({ path: at, line, message, agents: ids }) =>
        !files.isPresent(at) || line < 1 || ids.length === 0 || !message.endsWith('.') || /undefined|NaN/.test(message),
    )
  expect(malformed).toEqual([])
})
