import { expect, test } from 'vitest'
import { NOTHING, repositoryWith, rules } from '../platform/git/repository.test-helper'
import { compareSides, runTask } from '../../core'
import { asAnnotations, asMarkdown, asText } from './diff-report'
import { markdownText } from './markdown-text'

const skill = (name, body = 'Steps.') => `---\nname: ${name}\ndescription: How to do it.\n---\n${body}\n`
const changes = ({ findings }) => findings.map(({ change, id, path }) => `${change} ${id} ${path}`)
const NEAR_LIMIT = { 'AGENTS.md': rules(100), 'api/AGENTS.md': rules(200, 'API'), 'web/AGENTS.md': 'Web.\n' }

function reportOf({ sides, top }, agents = ['codex']) {
  return { ...runTask(compareSides(sides(), { project: { path: top }, agents }, (text) => text.length)), caveats: [] }
}

test('lines added at the top cost the end of a file below, and are named as the cause', () => {
  const repository = repositoryWith(NEAR_LIMIT)
  repository.write({ 'AGENTS.md': rules(100) + rules(60, 'New') })
  const gained = [{ path: 'AGENTS.md', from: 101, to: 160 }]
  const difference = repository.compare()
  expect(difference.rows).toMatchObject([
    { agent: 'codex', folders: ['.', 'web'], gained, lost: [] },
    { folders: ['api'], gained, lost: [{ path: 'api/AGENTS.md', from: 168, to: 200, isUntouched: true }] },
  ])
  expect(difference.rows[0].after - difference.rows[0].before).toBe(6000)
  expect(difference.findings).toMatchObject([{ change: 'new', id: 'cut', line: 168 }])
  expect(asAnnotations(reportOf(repository))[0]).toBe(
    '::warning file=AGENTS.md,line=101,title=Guidance is lost::Codex loses 33 lines of `api/AGENTS.md` (168 to 200) to a size limit, in `api`.',
  )
})

test('the base is where the branch left, whatever has come since', () => {
  const { git, commit, compare } = repositoryWith({ 'AGENTS.md': 'One.\n' })
  git('branch', 'topic')
  commit({ 'AGENTS.md': 'One.\nMain.\n' })
  git('checkout', 'topic')
  commit({ 'index.js': '' })
  expect(compare({ base: 'main' })).toMatchObject(NOTHING)
  expect(compare({ base: 'topic', head: 'main' }).rows).toMatchObject([{ gained: [{ from: 2, to: 2 }] }])
})

test.each([
  [
    'a file that hides it',
    'codex',
    { 'AGENTS.override.md': 'Only this.\n' },
    'AGENTS.md',
    { path: 'AGENTS.override.md', line: 1 },
  ],
  [
    'an import that is gone',
    'claude-code',
    { 'CLAUDE.md': 'Zero.\nOne.\nTwo.\n' },
    'style.md',
    { path: 'CLAUDE.md', line: 3 },
  ],
  ['a rename', 'codex', { 'AGENTS.md': null, 'AGENT.md': 'Use tabs.\n' }, 'AGENTS.md', { path: 'AGENT.md', line: 1 }],
])('a loss is traced to %s', (_, agent, edits, path, cause) => {
  const files = { 'AGENTS.md': 'Use tabs.\n', 'CLAUDE.md': 'One.\n@style.md\nTwo.\n', 'style.md': 'Be brief.\n' }
  const { write, compare } = repositoryWith(files)
  write(edits)
  expect(compare({}, [agent]).rows[0].lost.filter(({ isUntouched }) => isUntouched)).toMatchObject([{ path, cause }])
})

test.each([
  [
    'a setting',
    'claude-code',
    { '.claude/settings.json': '{\n"claudeMdExcludes": ["**/CLAUDE.md"]\n}' },
    { path: '.claude/settings.json', line: 2 },
  ],
  ['a link that is gone', 'gemini-cli', { 'GEMINI.md': null }, { path: 'GEMINI.md', line: 1 }],
  [
    'its own file, where each has a limit',
    'luxe',
    { 'AGENTS.md': rules(50), 'api/AGENTS.md': rules(3, 'New') + rules(900) },
    { path: 'api/AGENTS.md', line: 1 },
  ],
])('a loss is traced to %s', (_, agent, edits, cause) => {
  const { write, compare } = repositoryWith({
    'AGENTS.md': 'Top.\n',
    'GEMINI.md': { link: 'AGENTS.md' },
    'CLAUDE.md': 'Own.\n',
    'api/AGENTS.md': rules(900),
    '.claude/settings.json': '{\n}',
  })
  write(edits)
  const losses = compare({}, [agent]).rows.flatMap(({ lost }) => lost.filter(({ isUntouched }) => isUntouched))
  expect(losses).toMatchObject([{ cause }])
})

test('skills come, go and change', () => {
  const at = (name) => `.agents/skills/${name}/SKILL.md`
  const { write, compare } = repositoryWith({
    'AGENTS.md': 'One.\n',
    [at('old')]: skill('old'),
    [at('kept')]: skill('kept'),
  })
  write({ [at('old')]: null, [at('new')]: skill('new'), [at('kept')]: skill('kept', 'Other steps.') })
  const [{ skills, notes }] = compare().rows
  expect(skills).toEqual({ gained: ['new'], lost: ['old'] })
  expect(notes.map(({ text }) => text)).toEqual([
    'is now offered the skill `new`',
    'is no longer offered the skill `old`',
    'gets other text in the skill `kept`',
  ])
})

test('a finding that only moves is not new, and one that grows is worse', () => {
  const api = `@missing.md\n${rules(400)}`
  const { write, commit, compare } = repositoryWith({
    'AGENTS.md': 'Top.\n',
    'CLAUDE.md': 'Top.\n',
    'api/AGENTS.md': api,
    'api/CLAUDE.md': `@gone.md\n${rules(3)}`,
  })
  const found = () => changes(compare({}, ['codex', 'claude-code']))
  write({ api: null, 'server/AGENTS.md': api, 'server/CLAUDE.md': `Hello.\n\n@gone.md\n${rules(3)}` })
  expect(found()).toEqual([])
  expect(compare()).toMatchObject({ rows: [] })
  commit()
  write({ 'AGENTS.md': rules(5) })
  expect(found()).toContain('worse cut server/AGENTS.md')
  commit()
  write({ 'AGENTS.md': rules(2), 'server/CLAUDE.md': `Hello.\n\n@other.md\n${rules(3)}` })
  expect(found()).toEqual(['new broken-import server/CLAUDE.md', 'gone broken-import server/CLAUDE.md'])
})

test('a budget that was exceeded counts only when it is exceeded by more, and a broken config can be mended', () => {
  const { write, commit, compare } = repositoryWith({ 'AGENTS.md': rules(5), '.foreword.json': '{' })
  write({ '.foreword.json': '{ "budget": 100 }' })
  expect(changes(compare())).toEqual(['new over-budget .foreword.json'])
  commit()
  write({ 'AGENTS.md': rules(4) })
  expect(changes(compare())).toEqual([])
  write({ 'AGENTS.md': rules(6) })
  expect(changes(compare())).toEqual(['worse over-budget .foreword.json'])
})

test('no effect is one line', () => {
  const repository = repositoryWith(NEAR_LIMIT)
  repository.write({ 'index.js': '' })
  for (const format of [asText, asMarkdown, asAnnotations])
    expect(format(reportOf(repository))).toEqual([expect.stringContaining('No change for Codex.')])
})

test('a comment stays short, however much changes', () => {
  const folders = Array.from({ length: 60 }, (_, index) => [
    `${'long'.repeat(50)}${index}/AGENTS.md`,
    rules(200 + index),
  ])
  const repository = repositoryWith({ 'AGENTS.md': 'Top.\n', ...Object.fromEntries(folders) })
  repository.write({ 'AGENTS.md': rules(200, 'New') })
  const comment = asMarkdown(reportOf(repository)).join('\n')
  expect(comment.length).toBeLessThan(6000)
  expect(comment).toContain('Not shown: 55 more losses.')
})

test.each([
  ['`@team <b> #1`', '`@team <b> #1`'],
  ['`a`@team`', '`a`@\u200bteam\\`'],
  ['``a`` <img>', '\\`\\`a\\`\\` &#60;img&#62;'],
  [
    '[x](https://example.com) www.example.com #1 :tada:',
    '\\[x\\](https:\u200b//example.com) www.\u200bexample.com #\u200b1 :\u200btada:',
  ],
  ['a\n::error::b | `c|d`', 'a :\u200b:\u200berror:\u200b:\u200bb &#124; `c∣d`'],
  ['&#64;team', '&#38;#\u200b64;team'],
])('%j stays text in a comment', (sentence, markdown) => expect(markdownText(sentence)).toBe(markdown))

test('a link that is aimed elsewhere is the cause, and not the file that it now leads to', () => {
  const { write, compare } = repositoryWith({ 'a.md': 'A.\n', 'b.md': 'B.\n', 'AGENTS.md': { link: 'a.md' } })
  write({ 'AGENTS.md': { link: 'b.md' } })
  expect(compare().rows[0].lost).toMatchObject([{ path: 'a.md', cause: { path: 'AGENTS.md', line: 1 } }])
})

test('a file that is taken out of git is lost, though it stays on this disk', () => {
  const { git, commit, write, compare } = repositoryWith({ 'AGENTS.md': 'Top.\n', 'api/AGENTS.md': 'API.\n' })
  git('rm', '--cached', 'api/AGENTS.md')
  write({ '.gitignore': 'api/AGENTS.md\n' })
  const rows = [{ folders: ['api'], lost: [{ path: 'api/AGENTS.md' }] }]
  expect(compare({ staged: true }).rows).toMatchObject(rows)
  commit()
  expect(compare({ base: 'HEAD~', head: 'HEAD' }).rows).toMatchObject(rows)
})

test('what a merge in progress brings from the base is no part of the change', () => {
  const { git, commit, compare } = repositoryWith({ 'AGENTS.md': 'One.\n' })
  git('branch', 'topic')
  commit({ 'AGENTS.md': rules(400) })
  git('checkout', 'topic')
  commit({ 'index.js': '' })
  git('merge', '--no-commit', 'main')
  expect(compare({ base: 'main' })).toMatchObject(NOTHING)
  expect(compare({ base: 'main', staged: true })).toMatchObject(NOTHING)
  expect(() => compare({ base: 'main...topic' })).toThrow('`foreword diff main --head topic`')
})

test('a budget counts in each folder by itself', () => {
  const { write, compare } = repositoryWith({
    '.foreword.json': '{ "budget": 1500 }',
    'AGENTS.md': 'Top.\n',
    'api/AGENTS.md': rules(40),
    'web/AGENTS.md': rules(5),
  })
  const overruns = () => changes(compare()).filter((each) => each.includes('over-budget'))
  write({ api: null, 'a-longer-name/AGENTS.md': rules(40), 'a-longer-name/db/CLAUDE.md': 'Not for Codex.\n' })
  expect(overruns()).toEqual([])
  write({ 'a-longer-name': null, 'api/AGENTS.md': rules(20), 'web/AGENTS.md': rules(20) })
  expect(overruns()).toEqual(['worse over-budget .foreword.json'])
})

test('a change that loosens the config says so, and what it silences has not gone', () => {
  const repository = repositoryWith({
    '.foreword.json': '{ "agents": ["codex", "claude-code"], "budget": 90000 }',
    'CLAUDE.md': '@gone.md\n',
    'old/CLAUDE.md': 'Key: \u202e.\n',
  })
  repository.write({
    '.foreword.json': '{ "agents": ["claude-code"], "ignore": ["broken-import"], "exclude": ["old"] }',
  })
  const report = reportOf(repository)
  expect(report.findings).toEqual([])
  for (const format of [asText, asMarkdown, asAnnotations])
    expect(format(report)).toContain(
      'This change loosens `.foreword.json`, which now leaves out Codex, has no budget, ignores `broken-import` and excludes `old`.',
    )
})

test('other text in a skill’s further pages, or in a sub-agent, is an effect', () => {
  const { write, compare } = repositoryWith({
    '.claude/skills/ship/SKILL.md': skill('ship'),
    '.claude/skills/ship/more/steps.md': 'One.\n',
    '.claude/agents/critic.md': skill('critic'),
  })
  write({ '.claude/skills/ship/more/steps.md': 'Two.\n', '.claude/agents/critic.md': skill('critic', 'Be kind.') })
  expect(compare({}, ['claude-code']).rows[0].notes).toMatchObject([
    { text: 'gets other text in the skill `ship` and the sub-agent `critic`' },
  ])
})

test('a cut that takes lines which arrived is worse, even if as many that never did are deleted', () => {
  const { write, compare } = repositoryWith({ 'AGENTS.md': rules(100), 'api/AGENTS.md': rules(300, 'API') })
  write({ 'AGENTS.md': rules(120), 'api/AGENTS.md': rules(280, 'API') })
  expect(changes(compare())).toEqual(['worse cut api/AGENTS.md'])
  write({ 'AGENTS.md': rules(100), 'api/AGENTS.md': rules(300, 'API').slice(1000) })
  expect(changes(compare())).toEqual([])
})
