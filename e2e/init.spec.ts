import { existsSync, readdirSync } from 'node:fs'
import { expect, test } from './fixtures'

test('init sets a repository up once, as one change that undo takes back', ({ sandbox, foreword }) => {
  sandbox.write({ 'home/app': { git: true }, 'home/app/src/main.ts': '' })
  const run = (...args) => foreword(args, { cwd: 'home/app/src' })
  const init = ['init', '--json', '--agent', 'claude-code,codex', '--skill', '--workflow', '--action', './foreword']
  expect(run('init', '--workflow')).toMatchObject({ status: 2, stderr: expect.stringContaining('--action') })
  expect(JSON.parse(run(...init, '--dry-run').stdout)).toMatchObject({ wouldChange: true, newFindings: [] })
  expect(existsSync(sandbox.path('home/app/.foreword.json'))).toBe(false)

  const { changed, paths } = JSON.parse(run(...init).stdout)
  expect([changed, paths.length]).toEqual([true, 4])
  expect(run('check', '--fail-on', 'note')).toMatchObject({
    status: 0,
    stdout: 'Nothing found, for Claude Code and Codex.\n',
  })
  expect(JSON.parse(run(...init).stdout)).toMatchObject({ id: null, changed: false, paths: [], warnings: [] })
  expect(run('undo').status).toBe(0)
  expect(readdirSync(sandbox.path('home/app')).sort()).toEqual(['.git', 'src'])
})
