import { execFile } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import { promisify } from 'node:util'
import { CLI, environmentOf } from './doors.mjs'
import { expect, test } from './fixtures'
import { HOSTILE_FILES, writeImportBomb } from './hostile.mjs'
import { SHOP } from './shop.mjs'

const FOUR = 'shelley,nimlet,luxe,raunen'

test('preview with one agent prints its preamble and nothing else', ({ foreword }) => {
  const [{ preamble }] = JSON.parse(foreword(['preview', '--agent', 'raunen', '--json'], { cwd: SHOP }).stdout)
  expect(preamble).toMatch(/^--- AGENTS.md ---\n# Shop/)
  expect(foreword(['preview', '--agent', 'raunen', '--cwd', 'code/shop'])).toMatchObject({
    status: 0,
    stdout: preamble,
    stderr: '',
  })
})

test('preview with several agents compares them, and estimates tokens only when asked', ({ foreword, sandbox }) => {
  sandbox.write({ [`${SHOP}/apps/AGENTS.md`]: 'Stop at <|endoftext|>.' })
  const args = ['preview', '--agent', FOUR]
  const { stdout } = foreword(args, { cwd: `${SHOP}/apps/web` })
  expect(stdout).toContain('Shelley gets only the path of `apps/AGENTS.md`.')
  expect(stdout).not.toContain('token')
  const [, nimlet] = JSON.parse(foreword([...args, '--tokens', '--json'], { cwd: `${SHOP}/apps` }).stdout)
  expect(nimlet.tokens).toBeGreaterThan(nimlet.preamble.length / 6)
  expect(nimlet.tokens).toBeLessThan(nimlet.preamble.length / 2)
})

test('why explains a sentence or a file', ({ foreword }) => {
  const answers = JSON.parse(foreword(['why', 'the old cart', '--agent', FOUR, '--json'], { cwd: SHOP }).stdout)
  expect(answers.map(({ arrives }) => arrives)).toEqual([true, true, false, true])
  expect(foreword(['why', 'apps/AGENTS.md', '--cwd', 'code/shop']).stdout).toMatch(/raunen +no +in a subfolder/)
})

test('wrong usage or input exits 2 with one line', ({ foreword }) => {
  const mistakes = [
    [['preview', '--agent', 'nobody'], 'no agent "nobody"'],
    [['preview', '--cwd', 'nowhere'], 'no folder'],
    [['preview', '--cwd', 'code/shop/AGENTS.md'], 'not a folder'],
    [['preview', '--read', 'code'], 'is a folder'],
    [['preview', '--jsno'], 'unknown option'],
    [['why'], 'missing required argument'],
    [['why', 'absent.md'], 'no file'],
    [['serve', '--port', 'x'], 'from 0 to 65535'],
    [['previw'], 'no folder'],
  ]
  for (const [args, cause] of mistakes) {
    const { status, stdout, stderr } = foreword(args)
    expect({ status, stdout, lines: stderr.split('\n').length }).toEqual({ status: 2, stdout: '', lines: 2 })
    expect(stderr).toContain(cause)
  }
})

test.describe('on systems with pipes and free file names', () => {
  test.skip(process.platform === 'win32')

  test('reports send no control characters to a terminal', ({ foreword, sandbox }) => {
    sandbox.write({ [`${SHOP}/a\u001b[2J\u009b/AGENTS.md`]: 'Ring \u0007 the bell.' })
    for (const args of [['preview'], ['preview', '--json'], ['why', 'the bell']]) {
      const { stdout } = foreword(args, { cwd: SHOP })
      expect(stdout).toContain('a\\u001b[2J\\u009b')
      expect(stdout).not.toMatch(/[^\P{Cc}\n]/u)
    }
  })

  for (const [name, { problem, make }] of Object.entries(HOSTILE_FILES)) {
    test(`${name} gives a named result, with the other sources intact`, ({ foreword, sandbox }) => {
      const file = sandbox.path(`${SHOP}/packages/AGENTS.md`)
      make(file)
      const previews = JSON.parse(foreword(['preview', '--agent', FOUR, '--json'], { cwd: `${SHOP}/packages` }).stdout)
      for (const { agent, preamble, sources } of previews) {
        expect(preamble).toContain('Never edit `db/generated`.')
        // Nesting is no trouble for an agent that does not parse Markdown.
        const isAffected = problem !== 'too-deep' || agent === 'luxe'
        expect(sources.find(({ path }) => path === file).problem).toBe(isAffected ? problem : undefined)
      }
    })
  }
})

test('an import bomb with cycles ends at a named limit for each agent that imports', ({ foreword, sandbox }) => {
  writeImportBomb(sandbox.path(`${SHOP}/packages`))
  const args = ['preview', '--agent', 'claude-code,gemini-cli,copilot-cli', '--json']
  const previews = JSON.parse(foreword(args, { cwd: `${SHOP}/packages` }).stdout)
  const limits = previews.map(({ sources }) =>
    sources.map(({ label }) => label).filter((label) => /too (deep|many)|^past/.test(label)),
  )
  expect(limits.map((labels) => labels.length > 0)).toEqual([true, true, true])
  expect(foreword(['check', '--agent', 'claude-code', '--json'], { cwd: SHOP }).stdout).toContain('broken-import')
})

test('projects are added, listed and removed, also by several runs at once', async ({ foreword, sandbox }) => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f']
  sandbox.write(Object.fromEntries(names.map((name) => [`home/more/${name}`, { git: true }])))
  const env = environmentOf(sandbox)
  await Promise.all(
    names.map((name) =>
      promisify(execFile)(process.execPath, [CLI, 'add', sandbox.path(`home/more/${name}`)], { env }),
    ),
  )
  expect(foreword(['add', '--find', '.']).stdout.match(/^Added .*/gm)).toEqual(['Added ~/code/shop'])
  rmSync(sandbox.path('home/more/a'), { recursive: true })

  const listed = JSON.parse(foreword(['projects', '--json']).stdout)
  expect(listed.map(({ state }) => state).sort()).toEqual(['missing', ...Array(6).fill('ready')])
  expect(listed.at(-1).files.map(({ path }) => path)).toContain(sandbox.path(`${SHOP}/apps/web/AGENTS.override.md`))
  expect(foreword(['remove', 'more/a']).status).toBe(0)
  expect(foreword(['remove', 'more/a'])).toMatchObject({ status: 2, stderr: expect.stringContaining('not one of') })
})

test('a list of projects from a newer version is left alone', ({ foreword, sandbox }) => {
  const newer = '{"format": 99, "projects": "of another shape"}'
  sandbox.write({ 'data/projects.json': newer })
  expect(foreword(['add', 'code/shop'])).toMatchObject({ status: 2, stderr: expect.stringContaining('newer version') })
  expect(readFileSync(sandbox.path('data/projects.json'), 'utf8')).toBe(newer)
})

test('skills gives each real file with every agent’s verdict', ({ foreword, sandbox }) => {
  sandbox.write({ [`${SHOP}/.claude/skills`]: { link: '../.agents/skills' }, [`${SHOP}/docs/lost/SKILL.md`]: '' })
  const rows = JSON.parse(foreword(['skills', '--json'], { cwd: SHOP }).stdout)
  expect(rows.map(({ name }) => name)).toEqual(['lost', 'release', 'review'])
  expect(rows[1].agents['claude-code']).toMatchObject({
    offered: true,
    path: sandbox.path(`${SHOP}/.claude/skills/release/SKILL.md`),
  })
  expect(Object.values(rows[0].agents).map(({ offered, reason }) => !offered && reason.length > 0)).toEqual(
    Array(14).fill(true),
  )
})
