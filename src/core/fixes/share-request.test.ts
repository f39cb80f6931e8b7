import { expect, test } from 'vitest'
import { runTask } from '../base/task'
import { absolute, projectWith, THREE, TOP, written } from '../findings/findings.test-helper'
import { planShare, shareUnion } from './share-request'
import { unionOf } from './union'

/** Merges `other` into AGENTS.md, as the union unless the request says otherwise. */
function sharing(files, { other = 'CLAUDE.md', ids = THREE, ...request } = {}) {
  const { machine } = projectWith(files, ids)
  const agents = ids.split(',')
  const common = { target: { project: { path: TOP }, agents }, source: absolute('AGENTS.md') }
  const base = files['AGENTS.md']
  const merged = files[other] ? [{ path: absolute(other), text: files[other] }] : []
  const text = files[other]
    ? runTask(shareUnion(machine, { ...common, text: base, other: absolute(other) })).text
    : base
  const plan = runTask(planShare(machine, { ...common, agents, base, merged, text, ...request }))
  return { ...plan, written: written(plan.writes) }
}

test.each([
  ['A\nB\nMine\n', 'A\nB\nYours\n', 'A\nB\nMine\nYours\n'],
  ['A\nC', 'A\nB\nC\n', 'A\nB\nC\n'],
  ['A\nB\nC', 'C\n\nA\nB\n', 'A\nB\nC'],
  ['```\na\nb\n```\n', '```\na\nc\n```\n', '```\na\nb\n```\n```\na\nc\n```\n'],
])('the union of %j and %j', (first, second, union) => expect(unionOf(first, second)).toBe(union))

const ENDINGS = { 'AGENTS.md': 'Both.\nUse pnpm.\n', 'CLAUDE.md': 'Both.\nNever push.\n' }

test('each file’s own last rule is kept', () => {
  expect(sharing(ENDINGS)).toMatchObject({
    summary: 'Share `AGENTS.md` with all agents',
    skipped: [],
    written: { 'AGENTS.md': 'Both.\nUse pnpm.\nNever push.\n', 'CLAUDE.md': '@AGENTS.md\n' },
  })
})

test('a file gives way only if each line is kept or dropped', () => {
  const text = ENDINGS['AGENTS.md']
  const { written: files, skipped } = sharing(ENDINGS, { text })
  expect(files['CLAUDE.md']).toContain('Never push.')
  expect(skipped).toEqual([expect.stringMatching(/^`CLAUDE.md` is not merged.*1 line/)])
  expect(sharing(ENDINGS, { text, dropped: ['Never push.'] }).written['CLAUDE.md']).toBe('@AGENTS.md\n')
})

test('the source never imports itself', () => {
  const files = { 'AGENTS.md': 'One.\n', 'CLAUDE.md': '@AGENTS.md\n\nTwo, as @./AGENTS.md says.\nThree.\n' }
  for (const request of [{}, { text: `One.\n${files['CLAUDE.md']}` }])
    expect(sharing(files, request).written['AGENTS.md']).toMatch(/^One\.\n+Two, as `@.\/AGENTS.md` says\.\nThree\.\n$/)
  expect(sharing({ 'AGENTS.md': '@CLAUDE.md\nOne.\n', 'CLAUDE.md': 'Two.\n' }).written['AGENTS.md']).toBe(
    'One.\nTwo.\n',
  )
  expect(() => sharing({ 'AGENTS.md': 'One.\n', 'CLAUDE.md': 'Two.\n@a.md\n', 'a.md': '@AGENTS.md\n' })).toThrow(
    'would import itself',
  )
})

test('imports and links from another folder still lead where they did', () => {
  const other = '.claude/CLAUDE.md'
  const text = '@../AGENTS.md\n@more.md\nAsk @ann. See [a](../docs/a.md#top), [b](https://b.dev) and `[c](c.md)`.\n'
  const files = { 'AGENTS.md': 'One.\n', [other]: text, '.claude/more.md': 'More.\n' }
  for (const request of [{}, { text: `One.\n${text}` }]) {
    expect(sharing(files, { other, ...request }).written['AGENTS.md']).toBe(
      'One.\n@./.claude/more.md\nAsk @ann. See [a](docs/a.md#top), [b](https://b.dev) and `[c](c.md)`.\n',
    )
  }
})

test('it says who misses what the source imports', () => {
  expect(sharing({ 'AGENTS.md': 'One.\n@docs/a.md\n', 'docs/a.md': 'A.\n' }).skipped).toEqual([
    expect.stringMatching(/^Codex will not get `docs\/a.md`, which `AGENTS.md` imports/),
  ])
})

test('the summary names those who get it, if not all do', () => {
  expect(sharing({ 'AGENTS.md': 'One.\n' }, { agents: ['codex'] }).summary).toBe(
    'Share `AGENTS.md` with Claude Code and Codex',
  )
})
