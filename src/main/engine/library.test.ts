import { readFileSync, writeFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { marked, SECURITY } from '../../core/library/library.test-helper'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

const AGENTS = ['claude-code', 'codex', 'cursor']
const NEWER = SECURITY.replace('No secrets', 'No keys')
const EDITED = SECURITY.replace('Pin versions', 'Pin all')

async function start(files) {
  const repositories = ['shop', 'blog', 'lib'].flatMap((name) => [
    [`${name}/.git/HEAD`, 'ref: refs/heads/main\n'],
    ...['objects', 'refs'].map((part) => [`${name}/.git/${part}`, { dir: true }]),
  ])
  const tree = [...repositories, ...Object.entries(files)].map(([name, entry]) => [`home/${name}`, entry])
  const sandbox = sandboxWith(Object.fromEntries(tree))
  const at = (name) => sandbox.path(`home/${name}`)
  const world = engineOn(sandbox, AGENTS)
  await world.add(at('blog'), at('shop'))
  expect(await world.call('library.table')).toMatchObject({ folder: undefined, sections: [] })
  world.engine.configure({ host: world.host, agents: AGENTS, library: at('lib') })
  const table = () => world.indexed().then(() => world.call('library.table'))
  const states = async () => (await table()).projects.map(({ cells }) => cells.map(({ state }) => state).join())
  return {
    ...world,
    at,
    table,
    becomes: (...expected) => vi.waitFor(async () => expect(await states()).toEqual(expected), { timeout: 10_000 }),
    read: (name) => readFileSync(at(name), 'utf8'),
    edit: (name, from, to) => writeFileSync(at(name), readFileSync(at(name), 'utf8').replace(from, to)),
    run: async (name, input) => world.apply(await world.call(name, input)),
    copyIn: (name) => ({ section: 'security', project: at(name), path: at(`${name}/AGENTS.md`) }),
  }
}

test('a section is made, added, edited on both sides, merged, sent back and removed', async () => {
  const { at, call, run, read, edit, becomes, copyIn, events } = await start({
    'shop/AGENTS.md': 'Shop.\n',
    'shop/CLAUDE.md': '@AGENTS.md\n',
    'blog/AGENTS.md': 'Blog.\n',
    'blog/CLAUDE.md': { link: 'AGENTS.md' },
  })
  await run('library.planNew', { name: 'security', text: SECURITY })
  await becomes('missing', 'missing')
  const id = await run('library.planAdd', { section: 'security', projects: [at('shop'), at('blog')] })
  expect(await call('changes.toCommit', { id })).toEqual(
    expect.arrayContaining(
      ['shop', 'blog'].map((name) => ({ repository: at(name), paths: [at(`${name}/AGENTS.md`)] })),
    ),
  )
  await becomes('current', 'current')

  events.length = 0
  edit('shop/AGENTS.md', 'Pin versions', 'Pin all')
  await vi.waitFor(() => expect(events.map(({ name }) => name)).toContain('preview.stale'), { timeout: 10_000 })
  await becomes('current', 'edited')

  const path = at('lib/security.md')
  expect((await call('library.readers', { path, text: NEWER })).copies).toMatchObject([
    { project: at('blog'), state: 'behind', agents: AGENTS },
    { project: at('shop'), state: 'behind', isEdited: true },
  ])
  expect(await call('library.readers', { path: at('shop/AGENTS.md'), text: '' })).toBeNull()
  await call('files.save', { path, text: NEWER, stamp: (await call('files.open', { path })).stamp })
  await becomes('behind', 'behind')
  await run('library.planUpdate', {})
  const both = NEWER.replace('Pin versions', 'Pin all')
  expect(read('shop/AGENTS.md')).toBe(`Shop.\n\n${marked(both, NEWER)}`)

  await run('library.planSendBack', copyIn('shop'))
  expect(read('lib/security.md')).toBe(both)
  await becomes('behind', 'current')
  await run('library.planRemove', { copies: [copyIn('blog')] })
  await run('library.planDetach', { copies: [copyIn('shop')] })
  expect([read('blog/AGENTS.md'), read('shop/AGENTS.md')]).toEqual(['Blog.\n', `Shop.\n\n${both}`])
})

test('a conflict gets its base from another project’s history, and is left while the rest is updated', async () => {
  const mine = SECURITY.replace('No secrets', 'No tokens')
  const { call, apply, run, becomes, copyIn } = await start({
    'lib/security.md': NEWER,
    'blog/AGENTS.md': marked(),
    'shop/AGENTS.md': marked(mine, SECURITY),
  })
  const review = await call('library.planUpdate', {})
  expect(review.skipped).toHaveLength(1)
  await apply(review)
  await becomes('current', 'conflict')
  const { stamp, ...texts } = await call('library.conflict', copyIn('shop'))
  expect(texts).toEqual({ base: SECURITY, mine, theirs: NEWER, proposal: mine })
  await run('library.planResolve', { ...copyIn('shop'), text: NEWER, stamp })
  await becomes('current', 'current')
})

test('near-copies become one shared section, and keep their words', async () => {
  const { call, run, read, becomes } = await start({
    'blog/AGENTS.md': SECURITY,
    'shop/AGENTS.md': `# Shop\n\n${EDITED}`,
  })
  const [{ name, copies }] = await call('library.nearCopies')
  await run('library.planShare', { name, source: copies[0], copies })
  expect(read('shop/AGENTS.md')).toBe(`# Shop\n\n${marked(EDITED, SECURITY)}`)
  await becomes('current', 'edited')
  expect(await call('library.nearCopies')).toEqual([])
})

test('personal rules are placed, and Cursor’s are given to paste', async () => {
  const { at, call, run } = await start({ 'lib/personal.md': 'Be brief.\n' })
  expect((await call('library.personal')).agents[0].problems).toEqual(['Claude Code does not get `personal`.'])
  await run('library.planPersonal')
  expect(await call('library.personal')).toMatchObject({
    copies: [{ state: 'current' }, { state: 'current' }],
    agents: [{ sections: [{ from: [at('.claude/CLAUDE.md')] }] }, { problems: [] }, { paste: { text: 'Be brief.\n' } }],
  })
})

test('edited personal rules with imports merge each time', async () => {
  const { at, engine, host, run, read, edit } = await start({
    'lib/personal.md': 'One.\nTwo.\n@parts/a.md\n',
    'lib/parts/a.md': 'Part 0.\n',
  })
  // With one agent, no other copy's history has the texts.
  engine.configure({ host, agents: ['codex'], library: at('lib') })
  await run('library.planPersonal')
  edit('.codex/AGENTS.md', 'One', 'Mine')
  for (const round of [1, 2]) {
    edit('lib/parts/a.md', /\d/, round)

    await run('library.planPersonal')
    expect(read('.codex/AGENTS.md')).toContain(`Mine.\nTwo.\nPart ${round}.\n`)
  }
})

test('the calls reach no file but the library’s Markdown and the projects’ guidance', async () => {
  const files = { 'notes.md': marked(), 'lib/key.txt': 'Key.', 'lib/key.md': { link: 'key.txt' } }
  const { at, call, copyIn } = await start(files)
  for (const name of ['lib/key.txt', 'lib/key.md'])
    await expect(call('files.open', { path: at(name) })).rejects.toThrow('off limits')
  const copy = { ...copyIn('shop'), path: at('notes.md') }
  await expect(call('library.conflict', copy)).rejects.toThrow('not among the guidance files')
  await expect(call('library.planShare', { name: 'x', source: copy, copies: [] })).rejects.toThrow('not among')
})

test('a change that is undone leaves nothing to commit', async () => {
  const { at, call, run } = await start({ 'shop/AGENTS.md': 'Shop.\n', 'blog/AGENTS.md': 'Blog.\n' })
  await run('library.planNew', { name: 'security', text: SECURITY })
  const id = await run('library.planAdd', { section: 'security', projects: [at('shop')] })
  expect(await call('changes.toCommit', { id })).toHaveLength(1)
  await run('history.planUndo', { id })
  expect(await call('changes.toCommit', { id })).toEqual([])
})

test('the table has a section as soon as it is added, before the projects are inspected again', async () => {
  const { at, call, run, becomes } = await start({ 'shop/AGENTS.md': 'Shop.\n', 'blog/AGENTS.md': 'Blog.\n' })
  await run('library.planNew', { name: 'security', text: SECURITY })
  await becomes('missing', 'missing')
  await run('library.planAdd', { section: 'security', projects: [at('shop'), at('blog')] })
  const { projects, pending } = await call('library.table')
  expect(pending).toBe(0)
  expect(projects.map(({ cells }) => cells[0].state)).toEqual(['current', 'current'])
})

test('a review counts a section’s lines as lost text, but never its markers', async () => {
  const { call, becomes, copyIn } = await start({
    'lib/security.md': NEWER,
    'shop/AGENTS.md': marked(SECURITY, SECURITY),
    'blog/AGENTS.md': 'Blog.\n',
  })
  await becomes('missing', 'behind')
  const copies = [copyIn('shop')]
  expect((await call('library.planDetach', { copies })).lost).toEqual([])
  expect((await call('library.planRemove', { copies })).lost).toMatchObject([
    { lines: SECURITY.split('\n').filter(Boolean) },
  ])
})
