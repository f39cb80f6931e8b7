import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { Sandbox } from '../../../conformance/suite.mjs'
import { engineOn } from './engine.test-helper'

/** About so many thousand bytes. */
const section = (title, size) =>
  `## ${title}\n\n${`- ${title}`
    .padEnd(48, ' and so on')
    .concat('.\n')
    .repeat(size * 20)}\n`

async function shopWith(files, agents = ['codex']) {
  const tree = Object.entries(files).map(([name, text]) => [`home/shop/${name}`, text])
  const sandbox = new Sandbox({ files: { 'home/shop': { git: 'main' }, ...Object.fromEntries(tree) } })
  onTestFinished(() => sandbox.remove())
  const engine = engineOn(sandbox, agents)
  const at = (name) => sandbox.path(`home/shop/${name}`)
  await engine.add(sandbox.path('home/shop'))
  const cuts = async () => (await engine.findings()).filter(({ id }) => id === 'cut')
  const slimming = async (moves) => engine.call('sections.slimming', { group: (await cuts())[0].group, moves })
  return { ...engine, sandbox, at, cuts, slimming, read: (name) => readFileSync(at(name), 'utf8') }
}

const titlesOf = ({ files, moves }) =>
  files.flatMap(({ path, rows }) =>
    rows.filter(({ line }) => moves.some((move) => move.path === path && move.line === line)).map(({ title }) => title),
  )

const CROWDED = {
  'AGENTS.md': `# Shop\n\n${section('History', 6)}${section('Layout', 2)}${section('Reviews (MANDATORY)', 12)}`,
  'api/AGENTS.md': section('Routes', 9) + section('Errors', 8),
  'web/AGENTS.md': section('Pages', 9) + section('Forms', 8),
}

test('one proposal clears the group, spares what is mandatory, and is one change with one undo', async () => {
  const { call, apply, slimming, cuts, read, indexed } = await shopWith(CROWDED)
  const proposal = await slimming()
  expect([titlesOf(proposal), proposal.cleared, proposal.left]).toEqual([['History'], 2, []])

  const entry = await apply(await call('sections.planMove', { moves: proposal.moves }))
  await expect.poll(() => indexed().then(cuts)).toEqual([])
  expect(read('docs/guidance/history-notes.md')).toBe(`${section('History', 6).trimEnd()}\n`)
  await apply(await call('history.planUndo', { id: entry }))
  expect(read('AGENTS.md')).toBe(CROWDED['AGENTS.md'])
  expect(() => read('docs/guidance/history-notes.md')).toThrow('ENOENT')
})

test.each(['Tests are mandatory.', 'You MUST sign it.', '- **Important:** sign it.'])(
  'a section that says “%s” further down stays',
  async (words) => {
    const text = CROWDED['AGENTS.md'].replace('## Layout', `${words}\n\n## Layout`)
    const proposal = await (await shopWith({ ...CROWDED, 'AGENTS.md': text })).slimming()
    expect(proposal.cleared).toBe(2)
    expect(titlesOf(proposal)).not.toContain('History')
  },
)

test('the user’s own choice is judged by what it leaves', async () => {
  const { slimming } = await shopWith(CROWDED)
  const { path, stamp } = (await slimming()).files.find(({ shown }) => shown.startsWith('api'))
  const { cleared, left } = await slimming([{ path, stamp, line: 1, to: { kind: 'page' } }])
  expect([cleared, left.map(({ message }) => message)]).toEqual([1, [expect.stringContaining('web')]])
})

test.each([
  ['has mandatory text', `# Shop\n\n## Rules\n\nThese are mandatory.\n\n#${section('A', 40)}${section('B', 1)}`],
  ['lies between a tool’s markers', `<!-- kit:start -->\n${section('A', 40)}<!-- kit:end -->\n${section('B', 1)}`],
  ['is the whole file', section('All', 40)],
  ['has no heading', `${'Words.\n'.repeat(6000)}\n${section('A', 1)}${section('B', 1)}`],
  ['has no headings', 'Words.\n'.repeat(6000)],
])('no move is offered where the text %s', async (why, text) => {
  const { cuts, call } = await shopWith({ 'AGENTS.md': text })
  const [{ fixes, whyNoFix, group }] = await cuts()
  expect(fixes.map(({ means }) => means)).toEqual(['personal-setting'])
  expect(whyNoFix).toMatch(new RegExp(`${why}.*The only fixes are to raise the limit`))
  await expect(call('findings.planFix', { group, means: 'files' })).rejects.toThrow(whyNoFix)
})

test.each([{ docs: 'A file.' }, { docs: { link: 'nowhere' } }, { 'docs/guidance': 'A file.' }])(
  'no move is offered beside %j',
  async (others) => {
    const { cuts } = await shopWith({ 'AGENTS.md': section('A', 20) + section('B', 20), ...others })
    const [{ fixes, whyNoFix }] = await cuts()
    expect(fixes.map(({ means }) => means)).toEqual(['personal-setting'])
    expect(whyNoFix).toContain('is not a folder')
  },
)

test('a file of one section is divided only if the agent gets none of it, and keeps the start that fits', async () => {
  const { slimming, call, apply, read } = await shopWith({
    'AGENTS.md': `# Shop\n\n${section('History', 20)}${section('Layout', 14)}`,
    'api/AGENTS.md': section('Routes', 40),
    'web/AGENTS.md': section('Pages', 9),
  })
  const proposal = await slimming()
  expect([titlesOf(proposal), proposal.cleared]).toEqual([['Layout', 'Routes'], 3])
  await apply(await call('sections.planMove', { moves: proposal.moves }))
  const items = (name) => read(name).match(/^- Routes/gm).length
  expect(items('api/AGENTS.md')).toBeGreaterThan(200)
  expect(items('api/AGENTS.md') + items('api/docs/guidance/routes-notes.md')).toBe(800)
})

test('a proposal would rather move text that gives no orders, and says when it must', async () => {
  const ordering = `${section('Layout', 3)}Never push to main.\n\n`
  const proposalFor = async (rest) =>
    (await shopWith({ 'AGENTS.md': ordering + rest + section('MUST', 25) })).slimming()
  expect(titlesOf(await proposalFor(section('History', 6)))).toEqual(['History'])
  const { notes } = await proposalFor(section('Required', 6))
  expect(notes).toContainEqual(expect.stringMatching(/^Rules with words such as .*“Layout”/))
})

test('the outline counts unsaved text, and shows the room on the way to the fullest folder', async () => {
  const deep = section('Deep', 3)
  const { call, at, sandbox } = await shopWith({ ...CROWDED, 'api/v2/AGENTS.md': deep }, ['codex', 'gemini-cli'])
  const text = `# Shop\n\n${section('One', 1)}${section('Two', 2)}`
  const { rows, rooms } = await call('sections.outline', {
    path: at('AGENTS.md'),
    text,
    agents: ['codex', 'gemini-cli'],
  })
  expect(rows.map(({ title, depth, line }) => `${line} ${depth} ${title}`)).toEqual(['1 0 Shop', '3 1 One', '26 1 Two'])
  expect(rows[0].tokens).toBeGreaterThan(rows[1].tokens + rows[2].tokens)
  const inApi = 32_768 - text.length - CROWDED['api/AGENTS.md'].length
  expect(rooms.map(({ agent, way }) => [agent, way.map(({ left }) => left)])).toEqual([
    ['codex', [32_768 - text.length, inApi, inApi - deep.length]],
  ])

  const personal = { path: sandbox.path('home/.codex/AGENTS.md'), text, agents: ['codex'] }
  expect((await call('sections.outline', personal)).rooms).toEqual([])
})
