import { existsSync, readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { environmentOf } from './doors.mjs'
import { expect, test as base } from './fixtures'
import { ACTION, mockApi, runAction } from './github.mjs'

const rules = (topic, length) => Array.from({ length }, (_, line) => `- ${topic} ${line}.`.padEnd(99) + '\n').join('')

const test = base.extend({
  /** A pull request whose lines at the top push Codex over its limit in `api`. */
  async pull({ sandbox }, use) {
    const git = (...args) => sandbox.git(sandbox.path('home/app'), ...args)
    function commit(files) {
      sandbox.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`home/app/${name}`, text])))
      git('add', '--all')
      git('commit', '--message=Change')
    }
    sandbox.write({ 'home/app/.foreword.json': '{ "agents": ["codex"] }' })
    git('init')
    commit({ 'AGENTS.md': rules('Top', 100), 'api/AGENTS.md': rules('API', 200) })
    git('update-ref', 'refs/remotes/origin/main', 'HEAD')
    commit({ 'AGENTS.md': rules('Top', 160) })

    const api = await mockApi()
    async function run(inputs, event = { pull_request: { number: 7, base: { ref: 'main' } } }) {
      sandbox.write({ 'event.json': JSON.stringify(event), 'summary.md': '' })
      const env = {
        ...environmentOf(sandbox),
        PATH: process.env.PATH,
        GITHUB_API_URL: api.url,
        GITHUB_REPOSITORY: 'team/app',
        GITHUB_EVENT_PATH: sandbox.path('event.json'),
        GITHUB_STEP_SUMMARY: sandbox.path('summary.md'),
      }
      const result = await runAction({ workspace: sandbox.path('home/app'), env, inputs })
      return { ...result, summary: readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8') }
    }
    await use({ ...api, git, commit, run })
    api.close()
  },
})

test.skip(process.platform === 'win32', 'The steps need bash')

test('annotates, sums up, fails, and keeps its own comment among many', async ({ pull }) => {
  const { comments, writes, commit, run } = pull
  const stranger = { login: 'stranger', type: 'User' }
  for (let id = 0; id < 200; id++) comments.push({ id, user: stranger, body: '<!-- foreword . -->\n\nMine.' })
  const { status, log, summary } = await run()
  expect(status).toBe(1)
  expect(log).toMatch(/^::warning file=AGENTS.md,line=101,.*\n::error file=api\/AGENTS.md,/)
  expect(summary).toContain('Codex loses')
  expect(comments.at(-1).body).toBe(`<!-- foreword . -->\n\n${summary.trim()}`)

  commit({ 'AGENTS.md': rules('Top', 100) })
  expect(await run()).toMatchObject({ status: 0 })
  expect(writes).toEqual(['POST', 'PATCH'])
  expect(comments.at(-1).body).toContain('No change for Codex')
  expect(comments.filter(({ body }) => body.endsWith('Mine.'))).toHaveLength(200)
})

test('a token that may not write fails nothing, and a shallow checkout is told in one line', async ({
  pull,
  sandbox,
}) => {
  const { status, log, summary } = await pull.run({ token: 'fork', 'fail-on': 'never' })
  expect([status, pull.comments]).toEqual([0, []])
  expect(log).toMatch(/^::notice title=Foreword::The comment was not written: GitHub answered 403/m)
  expect(summary).toContain('Codex loses')

  pull.git('clone', '--depth=1', '--origin=up', pathToFileURL(sandbox.path('home/app')).href, '../shallow')
  expect(await pull.run({ 'working-directory': '../shallow' })).toMatchObject({
    status: 2,
    log: expect.stringMatching(/^::error title=Foreword::.*fetch-depth: 0.*\n$/),
  })
})

test('inputs stay text', async ({ pull, sandbox }) => {
  expect(ACTION.runs.steps.filter(({ run }) => run.includes('${{'))).toEqual([])
  expect(await pull.run({ base: '"$(touch made)"' })).toMatchObject({
    status: 2,
    log: expect.stringContaining('touch made'),
  })
  expect(existsSync(sandbox.path('home/app/made'))).toBe(false)
})

test('a person’s token, no news, no comment and no pull request @full', async ({ pull: { run, writes } }) => {
  await run({ comment: 'false' })
  await run({ base: 'HEAD' })
  expect(await run({}, {})).toMatchObject({ status: 1, summary: expect.stringContaining('\n    error: Codex cuts') })
  expect(writes).toEqual([])
  await run({ token: 'person' })
  await run({ token: 'person' })
  expect(writes).toEqual(['POST'])
})
