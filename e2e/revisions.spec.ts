import { chmodSync } from 'node:fs'
import { CLI } from './doors.mjs'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'
import { editorOf } from './steps'

const rules = (count, word) =>
  Array.from({ length: count }, (_, index) => `${word} ${index}: `.padEnd(99, 'abc ') + '\n').join('')
const FILES = { [`${SHOP}/AGENTS.md`]: rules(100, 'Rule'), [`${SHOP}/apps/api/AGENTS.md`]: rules(200, 'API') }
const LONGER = { [`${SHOP}/AGENTS.md`]: rules(100, 'Rule') + rules(60, 'New') }

test('a project’s page compares uncommitted changes and the branch, when asked', async ({
  open,
  sandbox,
  foreword,
}) => {
  const git = (...args) => sandbox.git(sandbox.path(SHOP), ...args)
  sandbox.write({ ...FILES, 'data/settings.json': '{ "format": 1, "agents": ["claude-code", "codex", "gemini-cli"] }' })
  foreword(['add', sandbox.path(SHOP)])
  const { page } = await open()
  await page.getByRole('navigation').getByText('shop', { exact: true }).click()
  const section = page.getByRole('region', { name: 'Changes in git' })
  const compare = (what) => section.getByRole('button', { name: `Compare ${what}` }).click()
  await expect(section).toContainText('only to read')
  await compare('uncommitted changes')
  await expect(section.getByRole('alert')).toContainText('no commits yet')

  git('add', '.')
  git('commit', '-m', 'First')
  git('checkout', '-b', 'topic')
  sandbox.write(LONGER)
  git('commit', '-am', 'Second')
  await compare('uncommitted changes')
  await expect(section).toContainText('make no difference to your agents')
  await compare('this branch')
  await expect(section.getByRole('textbox')).toHaveValue('main')
  await expect(section).toContainText('Codex loses 33 lines of apps/api/AGENTS.md (168 to 200) to a size limit')
  await expect(section).toContainText('New error: Codex loses text')
  await expect(section).toContainText('No change for Gemini CLI.')
  await section.getByRole('button', { name: 'Open the cause' }).click()
  await expect(editorOf(page)).toContainText('New 0:')
})

test('a hook stops a commit that brings an error, however it is staged, and no other', ({ sandbox, foreword }) => {
  const git = (...args) => sandbox.git(sandbox.path(SHOP), ...args)
  const hook = `${SHOP}/.git/hooks/pre-commit`
  sandbox.write({
    ...FILES,
    [hook]: `#!/bin/sh\ncd apps && "${process.execPath}" "${CLI}" check --staged --no-personal --agent codex\n`,
  })
  chmodSync(sandbox.path(hook), 0o755)
  git('add', '.')
  git('commit', '-m', 'First')
  sandbox.write({ ...LONGER, [`${SHOP}/apps/api/routes.ts`]: '// Soon.\n' })
  for (const how of ['--all', 'AGENTS.md'])
    expect(() => git('commit', '-m', 'More', how)).toThrow(/New or worse: 1 error/)
  git('commit', '-m', 'Routes', 'apps/api/routes.ts')

  const run = (...args) => foreword([...args, '--agent', 'codex'], { cwd: `${SHOP}/apps/web` })
  expect(JSON.parse(run('diff', 'HEAD~', '--json').stdout).at(-1)).toMatchObject({
    agent: 'codex',
    folders: [sandbox.path(`${SHOP}/apps/api`)],
    lost: [{ path: sandbox.path(`${SHOP}/apps/api/AGENTS.md`), from: 168, to: 200 }],
  })
  git('commit', '--no-verify', '-am', 'More')
  expect(
    [run('check'), run('check', '--base', 'HEAD~'), run('check', '--base', 'HEAD')].map(({ status }) => status),
  ).toEqual([1, 1, 0])
  expect(run('diff', 'nope')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^foreword: .*\n$/),
  })
})
