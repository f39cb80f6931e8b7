import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { drivers } from './agents/index.mjs'

test('the scheduled workflow has a job for each driver', () => {
  const workflow = parse(readFileSync(new URL('../../.github/workflows/record.yml', import.meta.url), 'utf8'))
  expect(workflow.jobs.record.strategy.matrix.agent).toEqual(Object.keys(drivers))
})
