import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { withGuidanceFolders } from '../bench/large-projects.mjs'
import { CLI, environmentOf } from './doors.mjs'
import { expect, test as base } from './fixtures'

const test = base.extend({
  /** Runs the command in a repository of its own, with standard input. */
  async clone({ sandbox }, use) {
    sandbox.write({ 'home/p': { git: true }, 'home/p/AGENTS.md': '- Keep this.\n- And this.\n' })
    const options = { cwd: sandbox.path('home/p'), env: environmentOf(sandbox), encoding: 'utf8' }
    const run = (args, input = '') => spawnSync(process.execPath, [CLI, ...args], { ...options, input })
    await use({ options, run, read: (name) => readFileSync(sandbox.path(`home/${name}`), 'utf8') })
  },
})

test('a dry run shows the review of each command that writes, and writes nothing', ({
  sandbox,
  clone: { run, read },
}) => {
  const saving = run(['save', 'AGENTS.md', '--dry-run'], '- Keep this.\n')
  expect(saving.stdout).toMatch(
    /Text that no file will keep:\n {2}1 line of .*AGENTS.md\n {4}- And this\.[^]*Shelley: about \d+ → \d+ tokens/,
  )
  const fixing = run(['check', '--agent', 'gemini-cli', '--fix', 'nothing-arrives', '--dry-run', '--json'])
  expect([fixing.status, JSON.parse(fixing.stdout).length]).toEqual([1, 1])
  expect(fixing.stderr).toContain('+@AGENTS.md')
  expect(run(['save', 'AGENTS.md', '--dry-run'], '- Keep this.\r\n- And this.\r\n').stdout).toContain('the same text')
  expect(run(['add', '.', '--dry-run']).stdout).toContain('Would add')
  expect(
    ['home/p/GEMINI.md', 'data/history.git', 'data/projects.json'].filter((name) => existsSync(sandbox.path(name))),
  ).toEqual([])

  run(['save', 'AGENTS.md'], 'New.\n')
  expect(JSON.parse(run(['undo', '--dry-run', '--json']).stdout)).toMatchObject({
    changed: false,
    wouldChange: true,
    lost: [{ lines: ['New.'] }],
  })
  sandbox.write({ 'home/p/AGENTS.md': 'Outside.\n' })
  for (let again = 0; again < 2; again++) expect(run(['snapshot', '--dry-run']).stdout).toContain('Would record')
  expect(read('p/AGENTS.md')).toBe('Outside.\n')
})

test('`save` and `snapshot` leave alone what a project points to outside itself, until `--yes`', ({
  sandbox,
  clone: { run, read },
}) => {
  sandbox.write({
    'home/p/opencode.json': '{ "instructions": ["~/diary.txt"] }',
    'home/diary.txt': 'Dear diary.\n',
    'home/key': 'Key.\n',
    'home/p/CLAUDE.md': { link: '../key' },
  })
  run(['add', '.'])
  expect(run(['snapshot']).stderr).toContain('Not recorded: ~')
  expect(run(['history', '~/key']).stdout).toContain('no history yet')
  expect(run(['save', '~/diary.txt'], 'Mine.\n')).toMatchObject({ status: 1, stderr: expect.stringContaining('--yes') })
  expect(read('diary.txt')).toBe('Dear diary.\n')
  expect(run(['save', '~/diary.txt', '--yes'], 'Mine.\n').status).toBe(0)
})

test('Ctrl-C ends a long fix before it has written anything', async ({ sandbox, clone: { options } }) => {
  test.skip(process.platform === 'win32', 'Node cannot send Ctrl-C there.')
  sandbox.write(withGuidanceFolders('home/p', 1500))
  const agents = 'claude-code,codex,gemini-cli,opencode,copilot-cli'
  const fixing = spawn(process.execPath, [CLI, 'check', '--agent', agents, '--fix', 'nothing-arrives'], options)
  await setTimeout(700)
  fixing.kill('SIGINT')
  expect(await once(fixing, 'exit')).toEqual([null, 'SIGINT'])
  expect(existsSync(sandbox.path('home/p/GEMINI.md'))).toBe(false)
})
