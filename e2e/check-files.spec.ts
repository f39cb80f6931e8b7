import { expect, test } from './fixtures'

const STALE = 'Read [the guide](docs/guide.md).\n'

test('takes files as a hook passes them, from several projects', ({ sandbox, foreword }) => {
  sandbox.write({
    'home/code/a': { git: true },
    'home/code/a/AGENTS.md': STALE,
    'home/code/a/main.ts': '',
    'home/code/b': { git: true },
    'home/code/b/AGENTS.md': STALE,
    'home/.codex/AGENTS.md': `Mine\u{E0041}\n`,
  })
  const run = (...args) => foreword(['check', '--agent', 'codex', '--json', ...args], { cwd: 'home/code' })
  const found = (...args) => JSON.parse(run(...args).stdout).map(({ path }) => path.split(/[\\/]/).at(-2))
  expect(found('a/main.ts')).toEqual([])
  expect(found('a/docs/guide.md', 'a/Makefile', 'b/AGENTS.md')).toEqual(['a', 'b'])
  expect(found('a/main.ts', 'b')).toEqual(['.codex', 'b'])
  expect(found('../.codex/AGENTS.md')).toEqual(['.codex'])
  for (const mistyped of ['a/sorce', 'c/AGENTS.md']) expect(run(mistyped)).toMatchObject({ status: 2, stdout: '' })
})

test('writes SARIF, with paths from the top and fingerprints that outlast a move', ({ sandbox, foreword }) => {
  const sarif = (text) => {
    sandbox.write({ 'home/a': { git: true }, 'home/a/my api/AGENTS.md': text, 'home/a/.foreword.json': '{"budget":5}' })
    const args = ['check', '--no-personal', '--agent', 'codex', '--format', 'sarif']
    const { status, stdout } = foreword(args, { cwd: 'home/a/my api' })
    expect(status).toBe(1)
    return JSON.parse(stdout).runs[0]
  }
  const [before, after] = [sarif(STALE), sarif(`# API\n\n${STALE}`)]
  expect(after.results.map(({ ruleIndex }) => after.tool.driver.rules[ruleIndex].id)).toEqual([
    'over-budget',
    'stale-reference',
  ])
  expect(after.results[1]).toMatchObject({
    level: 'warning',
    locations: [{ physicalLocation: { artifactLocation: { uri: 'my%20api/AGENTS.md' }, region: { startLine: 3 } } }],
  })
  const prints = ({ results }) => results.map(({ partialFingerprints }) => partialFingerprints['finding/v1'])
  expect(prints(after)).toEqual(prints(before))
  expect(new Set(prints(after)).size).toBe(2)
})
