import { existsSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, test as base } from './fixtures'

const APP = 'home/code/app'
const THREE = ['--agent', 'claude-code,codex,gemini-cli']
const TOKEN = ['ghp', 'k3Jd8sLq0Zx7Vb2Nm5Rt9Wy4Hc6Fg1Pa8UeQ'].join('_')
const RULES = '# App\n\n- Keep changes small.\n- Read [the guide](docs/guide.md).\n'

const test = base.extend({
  /** A repository that is not registered. Gemini CLI gets nothing in it, and one link is stale. */
  async app({ sandbox, foreword }, use) {
    const write = (files) =>
      sandbox.write(Object.fromEntries(Object.entries(files).map(([name, entry]) => [`${APP}/${name}`, entry])))
    write({ '.': { git: true }, 'AGENTS.md': RULES })
    const run = (args, cwd = APP) => foreword(args, { cwd })
    await use({
      write,
      run,
      check: (...args) => run(['check', ...args]),
      ids: (...args) => JSON.parse(run(['check', '--json', ...args]).stdout).map(({ id }) => id),
      path: (name) => sandbox.path(`${APP}/${name}`),
    })
  },
})

test('prints groups with what to do, and exits with 1 on an error', ({ app: { check } }) => {
  const { stdout, stderr, status } = check(...THREE)
  expect([status, stderr]).toEqual([1, ''])
  expect(stdout.split('\n')).toEqual([
    'error: Gemini CLI gets nothing [nothing-arrives]',
    expect.stringMatching(/^ {2}AGENTS.md:1 {2}Gemini CLI gets none of this project’s guidance/),
    expect.stringContaining('`foreword check --fix nothing-arrives`'),
    '',
    'warning: A link in guidance leads nowhere [stale-reference]',
    '  AGENTS.md:4  `AGENTS.md` links to `docs/guide.md`, which does not exist.',
    '  → Correct it, or take it out.',
    '',
    '1 error and 1 warning in 2 groups, for Claude Code, Codex and Gemini CLI.',
    '',
  ])
})

test('a sound project exits with 0', ({ app: { check, write } }) => {
  write({ 'docs/guide.md': '', 'GEMINI.md': '@AGENTS.md\n' })
  expect(check(...THREE, '--fail-on', 'note')).toMatchObject({
    status: 0,
    stdout: 'Nothing found, for Claude Code, Codex and Gemini CLI.\n',
  })
})

test('--json gives rows with absolute paths', ({ app: { check, path } }) => {
  const common = {
    path: path('AGENTS.md'),
    project: dirname(path('AGENTS.md')),
    message: expect.any(String),
    group: expect.any(String),
  }
  expect(JSON.parse(check(...THREE, '--json').stdout)).toMatchObject([
    { ...common, id: 'nothing-arrives', severity: 'error', line: 1, agents: ['gemini-cli'] },
    { ...common, id: 'stale-reference', severity: 'warning', line: 4, agents: ['claude-code', 'codex'] },
  ])
})

test('--format github names files from the top, and no name can start a command', ({ app: { run, write } }) => {
  write({ 'a,b\n::c/AGENTS.md': '<!-- 100% -->\nText.\n', web: { dir: true } })
  const { stdout } = run(['check', '--agent', 'codex', '--format', 'github'], `${APP}/web`)
  expect(stdout.trimEnd().split('\n')).toEqual([
    expect.stringMatching(/^::warning file=AGENTS.md,line=4,title=stale-reference::`AGENTS.md` links/),
    expect.stringMatching(/^::notice file=a%2Cb%0A%3A%3Ac\/AGENTS.md,line=1,title=hidden-text::/),
  ])
})

test('--fail-on moves the line between passing and failing', ({ app: { check } }) => {
  const statuses = (agent) =>
    ['note', 'warning', 'error', 'never'].map((each) => check('--agent', agent, '--fail-on', each).status)
  expect([statuses('codex'), statuses('gemini-cli')]).toEqual([
    [1, 1, 0, 0],
    [1, 1, 1, 0],
  ])
})

test('no format prints a secret', ({ app: { check, write } }) => {
  write({ 'AGENTS.md': `Use [this](a.md?token=${TOKEN}).\n` })
  for (const format of ['text', 'json', 'github']) {
    const { stdout, status } = check('--agent', 'codex', '--format', format)
    expect([status, stdout.includes('ghp_…'), stdout.includes(TOKEN.slice(0, 8))]).toEqual([1, true, false])
  }
})

test('--fix says that it leaves a personal file alone', ({ app: { check }, sandbox }) => {
  sandbox.write({ 'home/.codex/AGENTS.md': '@style.md\n', 'home/.codex/style.md': 'Be brief.\n' })
  const { stderr } = check('--agent', 'codex', '--fix', 'broken-import', '--yes')
  expect(stderr).toMatch(/Not fixed: broken-import in .*AGENTS\.md\. It is a personal file/)
})

test('--fix applies at once, and undo takes it back', ({ app: { check, run, path, ids } }) => {
  const { status, stderr } = check(...THREE, '--fix', 'nothing-arrives,stale-reference')
  expect([status, readFileSync(path('GEMINI.md'), 'utf8')]).toEqual([0, '@AGENTS.md\n'])
  expect(stderr.trimEnd().split('\n')).toEqual([
    expect.stringContaining('Not fixed: stale-reference in AGENTS.md'),
    expect.stringContaining('This warning now concerns Gemini CLI too'),
    expect.stringContaining('Fixed 1 finding by changing 1 file'),
  ])
  expect(check(...THREE, '--fix', 'nothing-arrives').stderr).toContain('Nothing was changed.')
  expect(run(['undo']).status).toBe(0)
  expect([existsSync(path('GEMINI.md')), ids(...THREE)]).toEqual([false, ['nothing-arrives', 'stale-reference']])
})

test('--fix writes outside the project only with --yes', ({ app: { check, write }, sandbox }) => {
  write({ '../notes.md': 'Text\u202E.\n', 'web/AGENTS.md': { link: '../../notes.md' } })
  const notes = () => readFileSync(sandbox.path('home/code/notes.md'), 'utf8')
  const fix = (...more) => check('--agent', 'codex', '--fix', 'hidden-text', ...more)
  expect([fix(), notes()]).toMatchObject([{ status: 1, stderr: expect.stringContaining('--yes') }, 'Text\u202E.\n'])
  expect([fix('--yes').status, notes()]).toEqual([0, 'Text.\n'])
})

test('.foreword.json chooses agents and leaves out findings and folders, however it is saved', ({
  app: { ids, write },
}) => {
  write({ 'old/AGENTS.md': TOKEN, 'web/AGENTS.md': 'See [a](a.md).\n' })
  const config =
    '{\n  // Ours\n  "agents": ["codex"],\n  "ignore": ["stale-reference web/"],\n  "exclude": ["./old/"],\n}\n'
  for (const text of [config, `\uFEFF${config.replaceAll('\n', '\r\n')}`]) {
    write({ '.foreword.json': text })
    expect(ids()).toEqual(['stale-reference'])
  }
  expect(ids('--agent', 'gemini-cli')).toEqual(['nothing-arrives'])
})

test('a broken .foreword.json is named, with the cause', ({ app: { check, write } }) => {
  for (const [text, cause] of [
    ['{"agents": [', 'does not parse'],
    ['{"agent": []}', '"agent" is not'],
    ['{"ignore": "cut"}', 'not a list of strings'],
    ['{"ignore": ["cuts"]}', 'no finding "cuts"'],
    ['{"agents": ["nobody"]}', 'nobody'],
    [{ base64: Buffer.from('\uFEFF{}', 'utf16le').toString('base64') }, 'not saved as UTF-8'],
  ]) {
    write({ '.foreword.json': text })
    const { status, stdout, stderr } = check()
    expect([status, stdout]).toEqual([2, ''])
    expect(stderr).toMatch(new RegExp(`^foreword: .*\\.foreword\\.json cannot be used.*${cause}.*\\n$`))
  }
})

test('--no-personal gives what anyone would get', ({ app: { check, ids, write }, sandbox }) => {
  write({ 'CLAUDE.md': '@AGENTS.md\n@~/.claude/mine.md\n' })
  const anyone = check('--no-personal', '--json').stdout
  sandbox.write({
    'home/.codex/AGENTS.md': TOKEN,
    'home/.claude/mine.md': 'Mine.\n',
    'home/.gemini/settings.json': '{"context":{"fileName":"AGENTS.md"}}',
    'home/code/CLAUDE.md': RULES,
    'data/settings.json': JSON.stringify({ format: 1, agents: ['codex', 'gemini-cli'] }),
  })
  expect(ids()).toEqual(['secret', 'stale-reference'])
  expect(check('--no-personal', '--json').stdout).toBe(anyone)
  expect(ids('--no-personal', ...THREE)).toEqual(['nothing-arrives', 'stale-reference'])
})

test('a subfolder gets its own findings and those above it, and --all the registered projects', ({ app, foreword }) => {
  app.write({ 'web/AGENTS.md': '[a](a.md)\n', 'api/AGENTS.md': '[b](b.md)\n' })
  const paths = ({ stdout }) => JSON.parse(stdout).map(({ path }) => path)
  expect(paths(app.check('web', '--agent', 'codex', '--json'))).toEqual(['AGENTS.md', 'web/AGENTS.md'].map(app.path))
  foreword(['add', 'code/app'])
  expect(paths(foreword(['check', '--all', '--agent', 'codex', '--json']))).toHaveLength(3)
})

test('wrong usage exits with 2 and one line', ({ app: { check } }) => {
  for (const args of [
    ['gone'],
    ['--agent', 'nobody'],
    ['--fix', 'all'],
    ['--fail-on', 'x'],
    ['--format', 'x'],
    ['--all'],
  ]) {
    expect(check(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/^foreword: .*\n$/) })
  }
})

test('--fix encoding converts only from an encoding that is stated or named', ({ app: { write, check, path } }) => {
  const mixed = Buffer.concat([Buffer.from('# App\n'), Buffer.from('More\r\n', 'utf16le')])
  write({ 'AGENTS.md': { base64: mixed.toString('base64') }, 'a/AGENTS.md': { base64: btoa('Café\n') } })
  const fix = (...args) => check('--agent', 'codex', '--fix', 'encoding', ...args)
  expect(fix().stderr).toMatch(/line 2 [^]*Nothing was changed/)
  expect(fix('--encoding', 'klingon').status).toBe(2)
  expect(fix('--encoding', 'latin1').stderr).toMatch(/Not fixed[^]*Fixed 1 finding/)
  expect([readFileSync(path('AGENTS.md')), readFileSync(path('a/AGENTS.md'), 'utf8')]).toEqual([mixed, 'Café\n'])
})

test('a stored dismissal of a file’s secrets hides no later one', ({ app: { write, check, ids, path }, sandbox }) => {
  const projects = { [sandbox.path(APP)]: [`secret ${path('AGENTS.md')}`] }
  sandbox.write({ 'data/dismissed.json': JSON.stringify({ format: 1, projects }) })
  write({ 'AGENTS.md': `${TOKEN}\n` })
  expect(ids('--agent', 'codex')).toEqual([])
  write({ 'AGENTS.md': `${TOKEN}\n${TOKEN.replace('k3Jd', 'p9Xe')}\n` })
  const { stdout } = check('--agent', 'codex', '--json')
  expect(JSON.parse(stdout)).toMatchObject([{ id: 'secret', line: 2 }])
  expect(stdout).not.toMatch(/fingerprint|p9Xe/)
})

test('many projects, which threads share, come out in order, and a broken config is still named', ({
  sandbox,
  foreword,
}) => {
  const tops = Array.from({ length: 60 }, (_, index) => `home/code/p${10 + index}`)
  for (const top of tops) sandbox.write({ [`${top}/AGENTS.md`]: RULES })
  const checkAll = () => foreword(['check', '--json', '--agent', 'codex', ...tops.map((top) => sandbox.path(top))])
  expect(JSON.parse(checkAll().stdout).map(({ project }) => project)).toEqual(tops.map((top) => sandbox.path(top)))

  sandbox.write({ [`${tops.at(-1)}/.foreword.json`]: '{' })
  expect(checkAll()).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('.foreword.json') })
})

test('a worktree is told of a rule that git keeps in the main checkout', ({ app: { write, run } }) => {
  const tree = '.claude/worktrees/rye'
  write({ '.gitignore': '.claude/\n', '.claude/rules/rye.md': 'Grind the rye first.\n', [tree]: { worktree: APP } })
  write({ [`${tree}/CLAUDE.md`]: 'Sweep the floor.\n' })
  for (const command of [['check'], ['why', 'Grind the rye']]) {
    const { stdout } = run([...command, '--agent', 'claude-code'], `${APP}/${tree}`)
    expect(stdout).toMatch(/Git ignores it in the main checkout[^]*Commit it, or copy it into the worktree/)
  }
})

test('a misplaced personal file is moved only with --yes', ({ app: { check }, sandbox }) => {
  sandbox.write({ 'home/.pi/AGENTS.md': 'Grind the rye first.\n' })
  const fix = ['--agent', 'pi', '--fix', 'misplaced']
  expect(check(...fix).stdout).toContain('`foreword check --fix misplaced --yes`')
  expect(check(...fix, '--yes').stdout).not.toContain('[misplaced]')
  expect(existsSync(sandbox.path('home/.pi/agent/AGENTS.md'))).toBe(true)
})
