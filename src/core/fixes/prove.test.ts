import { expect, test, vi } from 'vitest'
import { runTask } from '../base/task'
import { findingsOf } from '../findings/findings'
import {
  invisible,
  LINKED,
  projectWith,
  rules,
  short,
  skill,
  TOKEN,
  TOP,
  utf16,
  written,
} from '../findings/findings.test-helper'
import { provenFixes } from './prove'

vi.mock('../findings/findings', { spy: true })

function fixing(files, agents, id, means = ['files']) {
  const { machine, target } = projectWith(files, agents)
  vi.mocked(findingsOf).mockClear()
  const proof = runTask(provenFixes(machine, target, (finding) => finding.id === id, means))
  return {
    ...proof,
    written: written(proof.writes),
    left: proof.left.map(({ finding, why }) => `${short(finding.path)}: ${why}`),
    audits: vi.mocked(findingsOf).mock.calls.length,
  }
}

const inFolders = (length, textOf) =>
  Object.fromEntries(Array.from({ length }, (_, at) => [`p${at}/AGENTS.md`, textOf(at)]))
const sections = (topic, length) =>
  Array.from({ length }, (_, at) => `## Part ${at}\n${rules(`${topic} ${at}`, 150)}`).join('')

test('hundreds of fixes are proved in one audit', () => {
  const { fixed, audits } = fixing(
    inFolders(200, (at) => `Rule ${at}.${invisible('hi')}\n`),
    'codex',
    'hidden-text',
  )
  expect([fixed.length, audits]).toEqual([200, 2])
})

test('a fix that would bring an error is left out, and the others stand', () => {
  const { fixed, left, written, audits } = fixing(
    inFolders(20, (at) => utf16(at === 7 ? TOKEN : `Rule ${at}.\n`)),
    'codex',
    'encoding',
  )
  expect(left).toEqual([expect.stringMatching(/^p7\/AGENTS.md: The fix would cause a new error.*credential/)])
  expect([fixed.length, Object.keys(written).length, audits]).toEqual([19, 19, 3])
})

test('an error in another file is traced to its fix', () => {
  const files = {
    ...LINKED,
    ...inFolders(8, (at) => (at === 5 ? 'See @env.md\n' : `Rule ${at}.\n`)),
    'p5/env.md': TOKEN,
  }
  const { fixed, left } = fixing(files, 'gemini-cli', 'never-arrives')
  expect([fixed.length, left]).toEqual([7, [expect.stringMatching(/^p5\/AGENTS.md: .*`p5\/env.md`/)]])
})

test('a fix that does not mend its finding writes nothing', () => {
  const files = {
    'CLAUDE.local.md': 'Mine.\n',
    'web/CLAUDE.local.md': 'Web.\n',
    'web/.gitignore': '!CLAUDE.local.md\n',
  }
  expect(
    fixing({ ...files, '.git/info/exclude': '/CLAUDE.local.md' }, 'claude-code', 'local-file-tracked'),
  ).toMatchObject({
    writes: [],
    left: ['web/CLAUDE.local.md: Foreword tried the fix without writing it, and the problem remains.'],
  })
})

test('one setting mends many findings, and keeps the comments round it', () => {
  const files = {
    'AGENTS.md': 'Top.\n',
    'a/CLAUDE.md': 'A.\n',
    'b/CLAUDE.md': 'B.\n',
    '~/.codex/config.toml': '# Mine\nmodel = "a"\n',
  }
  const { fixed, written } = fixing(files, 'codex', 'never-arrives', ['personal-setting'])
  expect(fixed).toHaveLength(2)
  expect(written).toEqual({
    '~/.codex/config.toml': expect.stringMatching(
      /^# Mine\nmodel = "a"\n+project_doc_fallback_filenames = \[ ?"CLAUDE.md" ?\]\n$/,
    ),
  })
})

test('moved sections keep every line, and their links', () => {
  const text = `# Shop\n${sections('the shop', 9)}[a](a.md) [b](https://b.org)\n`
  const { written, left } = fixing({ 'AGENTS.md': text, 'a.md': '' }, 'codex', 'cut')
  const lines = new Set(Object.values(written).join('\n').split('\n'))
  expect([left, text.split('\n').filter((line) => !lines.has(line))]).toEqual([[], ['[a](a.md) [b](https://b.org)']])
  expect(written['docs/guidance/part-8-notes.md']).toContain('[a](../../a.md) [b](https://b.org)')
})

test('sections that hold an import are not moved', () => {
  const { written, left } = fixing({ 'AGENTS.md': `${sections('the shop', 9)}@a.md\n`, 'a.md': 'A.\n' }, 'codex', 'cut')
  expect([left, written['AGENTS.md']]).toEqual([[], expect.stringContaining(`${rules('the shop 8', 150)}@a.md\n`)])
})

test('an encoding that cannot be told is not guessed', () => {
  expect(fixing({ 'AGENTS.md': Buffer.from('cff0e8e2e5f20a', 'hex') }, 'codex', 'encoding').left).toEqual([
    expect.stringContaining('does not guess'),
  ])
})

test('a write outside the project names the project, whatever led there', () => {
  const hidden = `Text.${invisible('hi')}\n`
  const waysOut = (files, agents, id = 'hidden-text') =>
    fixing(files, agents, id).writes.map(({ path, project }) => `${short(path)} by ${short(project)}`)

  expect(waysOut({ '~/a.md': hidden, 'AGENTS.md': { link: '../a.md' } }, 'codex')).toEqual(['~/a.md by ~/shop'])
  const approval = JSON.stringify({ projects: { [TOP]: { hasClaudeMdExternalIncludesApproved: true } } })
  const chain = { '~/.claude.json': approval, 'CLAUDE.md': '@../n/a.md\n', '~/n/a.md': '@b.md\n', '~/n/b.md': hidden }
  expect(waysOut(chain, 'claude-code')).toEqual(['~/n/b.md by ~/shop'])
  const linkedSkill = { '~/s/SKILL.md': `\uFEFF${skill('s')}`, '.agents/skills/s': { link: '/home/s' } }
  expect(waysOut(linkedSkill, 'codex', 'skill-rejected')).toEqual(['~/s/SKILL.md by ~/shop'])
  const moved = waysOut({ '~/a.md': `# A\n${sections('a', 12)}`, 'AGENTS.md': { link: '../a.md' } }, 'codex', 'cut')
  expect(new Set(moved.map((way) => way.split(' by ')[1]))).toEqual(new Set(['~/shop']))
})

test('a bridge says which import the agent will not get', () => {
  const files = { 'GEMINI.md': `${rules('the shop')}@docs/a.md\n`, 'docs/a.md': 'A.\n' }
  expect(fixing(files, 'codex', 'nothing-arrives').skipped).toEqual([
    expect.stringMatching(/^Codex will not get `docs\/a.md`, which `GEMINI.md` imports/),
  ])
})
