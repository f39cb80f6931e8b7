import { relative } from 'node:path'
import { expect, test } from 'vitest'
import { PERSONAL } from '../../../shared/projects'
import { text } from '../skills.test-helper'
import { GUIDE, PDF, withRecorded, withSource } from './origins.test-helper'

const [PROJECT_LOCK, OWN_LOCK] = ['p/skills-lock.json', '.agents/.skill-lock.json']
const originOf = async (world, folder) =>
  (await world.catalog()).rows.find(({ key }) => key === world.key(folder)).origin

test('skills that the `skills` command installed show their source and their edits, with no network', async () => {
  const world = await withRecorded()
  const unedited = { source: world.url, isEdited: false }
  expect(await originOf(world, 'p/.agents/skills/other-name')).toEqual(unedited)
  expect(await originOf(world, '.agents/skills/pdf')).toEqual({ ...unedited, ref: 'main' })
  world.edit({ 'scripts/__pycache__/a.pyc': 'x', '.DS_Store': 'x', 'guide.md': GUIDE.replaceAll('\n', '\r\n') })
  expect(await originOf(world, PDF)).toEqual(unedited)
  world.edit({ 'mine.md': 'Mine.\n' })
  expect(await originOf(world, PDF)).toEqual({ ...unedited, isEdited: true })
  expect(world.server.requests).toBe(0)
})

test('Foreword writes the very lock files that the `skills` command does', async () => {
  const [theirs, ours] = [await withRecorded(), await withSource()]
  await ours.install()
  const offer = await ours.fetch(`${ours.url}#main`, PERSONAL)
  await ours.accept({ ...offer, skills: offer.skills.filter(({ name }) => name === 'pdf') })
  const textOf = (world, name) =>
    world
      .read(name)
      .replaceAll(world.url, '')
      .replace(/"20.*Z"/g, '')
  for (const name of [PROJECT_LOCK, OWN_LOCK]) expect(textOf(ours, name)).toBe(textOf(theirs, name))
  expect(await ours.stateOf(PDF, 'claude-code')).toBeDefined()
})

test('the locks follow a rename, a move and a deletion, keep the rest, and are undone with them', async () => {
  const world = await withRecorded()
  const lock = world.lock()
  lock.skills['Other Name'].later = [1]
  const saved = `\uFEFF${JSON.stringify({ ...lock, note: 'Ours' }, null, 2)}\n`.replaceAll('\n', '\r\n')
  world.edit({ [PROJECT_LOCK]: saved }, '.')
  await world.act('Delete', PDF)
  expect(world.read(PROJECT_LOCK)).toMatch(/^\uFEFF\{\r\n/)
  expect(JSON.parse(world.read(PROJECT_LOCK).slice(1))).toEqual({
    version: 1,
    note: 'Ours',
    skills: { 'Other Name': lock.skills['Other Name'] },
  })
  await world.undo()
  expect([world.read(PROJECT_LOCK), world.read(`${PDF}/guide.md`)]).toEqual([saved, GUIDE])

  await world.act('Rename', PDF, { name: 'paper' })
  await world.act('Copy', 'p/.agents/skills/paper', { to: PERSONAL, moves: true })
  expect(world.read(PROJECT_LOCK)).not.toMatch(/pdf|paper/)
  expect(world.lock(OWN_LOCK).skills.paper).toMatchObject({
    sourceUrl: world.url,
    skillFolderHash: lock.skills.pdf.computedHash,
  })

  world.publish({ 'skills/pdf/SKILL.md': '---\nname: pdf\ndescription: Better.\n---\nRun it.\n' })
  await world.accept(await world.updates())
  const { path } = (await world.catalog()).rows.find(({ name }) => name === 'paper')
  expect(world.read(relative(world.at(''), path))).toBe('---\nname: paper\ndescription: Better.\n---\nRun it.\n')
})

test.each([
  ['{ "version": 2, "skills": {} }', 'It is of version 2, and Foreword knows version 1.'],
  ['{ "version": 1, "skills": {', 'It does not parse'],
  ['[]', 'It has no list of `skills`.'],
])('the lock %s is left alone, and that is said', async (text, why) => {
  const world = await withSource({ [PROJECT_LOCK]: text })
  expect((await world.catalog()).lockTroubles).toEqual([expect.stringContaining(why)])
  expect((await world.install()).warnings.join()).toContain(why)
  expect((await world.act('Delete', PDF)).warnings.join()).toContain(why)
  expect(world.read(PROJECT_LOCK)).toBe(text)
})

test('skills that a lock names are installed in one step, and no entry leads anywhere else', async () => {
  const world = await withRecorded()
  const { pdf } = world.lock().skills
  const skills = {
    pdf,
    '../../../out': pdf,
    nul: pdf,
    run: { ...pdf, sourceUrl: `ext::touch ${world.at('ran')}` },
    flag: { ...pdf, sourceUrl: `--upload-pack=touch ${world.at('ran')}` },
    ref: { ...pdf, ref: '--upload-pack=x' },
    climb: { ...pdf, skillPath: '../../SKILL.md' },
    web: { source: 'x', sourceType: 'well-known' },
  }
  world.edit({ '.agents': null, '.claude': null, 'skills-lock.json': JSON.stringify({ version: 1, skills }) }, 'p')
  expect((await world.catalog()).missing).toHaveLength(8)
  const offer = await world.call('skills.fetchMissing', { from: [world.at('p'), PERSONAL] })
  expect(offer.unavailable.map(({ name }) => name).sort()).toEqual(['climb', 'flag', 'nul', 'ref', 'run', 'web'])
  const { files } = await world.accept(offer)
  expect(files.filter(({ path }) => !path.startsWith(world.at('p/')))).toEqual([])
  expect([`${PDF}/guide.md`, 'p/.agents/skills/out/guide.md', 'ran'].map(world.has)).toEqual([true, true, false])
})

test('a link to a missing skill is not said to come from its source', async () => {
  const world = await withRecorded()
  world.edit({ '.agents': null }, 'p')
  await world.call('app.refresh')
  const { rows, missing } = await world.call('skills.catalog', { cwd: world.at('p'), agents: ['claude-code'] })
  const link = rows.find(({ key }) => key === world.at('p/.claude/skills/pdf/SKILL.md'))
  expect(link).toMatchObject({ name: 'pdf' })
  expect(link.origin).toBeUndefined()
  expect(missing.map(({ name }) => name)).toContain('pdf')
})

test('a link that leads to another skill gives it no source, and no update', async () => {
  const world = await withRecorded()
  world.edit({ 'csv/SKILL.md': text('csv'), pdf: { link: 'csv' } }, 'p/.agents/skills')
  world.publish({ 'skills/pdf/guide.md': 'New.\n' })
  expect(await originOf(world, 'p/.agents/skills/csv')).toBeUndefined()
  expect((await world.catalog()).missing).toMatchObject([{ name: 'pdf', project: world.at('p') }])
  expect((await world.updates()).skills.filter(({ name, project }) => name === 'pdf' && project)).toEqual([])
  const offer = await world.call('skills.fetchMissing', { from: [world.at('p')] })
  await expect(world.planAll(offer)).rejects.toThrow('is in the way')
})

test('a skill keeps its source when it is linked from a folder of another name', async () => {
  const world = await withRecorded()
  world.edit({ 'kept/SKILL.md': text('pdf'), '.agents/skills/pdf': { link: '../../kept' } }, 'p')
  expect(await originOf(world, 'p/kept')).toMatchObject({ source: world.url })
})

test('a missing skill goes back to where its links lead', async () => {
  const world = await withRecorded()
  world.edit({ '.agents': null }, 'p')
  await world.accept(await world.call('skills.fetchMissing', { from: [world.at('p')] }), { agents: ['claude-code'] })
  expect([PDF, 'p/.claude/skills/pdf'].map((folder) => world.read(`${folder}/guide.md`))).toEqual([GUIDE, GUIDE])
  expect((await world.fetch(world.at('p'))).unavailable[0].reason).toBe(
    'It is the same skill that is already installed there.',
  )
})

test('a skill keeps its source under a name of any script', async () => {
  const world = await withRecorded()
  await world.act('Rename', PDF, { name: 'книга' })
  expect((await world.origins()).книга).toMatchObject({ source: world.url })
})

test('what the `skills` command leaves out or copies is no edit, once the source has been read', async () => {
  const world = await withSource()
  world.publish({ 'skills/pdf/metadata.json': '{}', 'skills/pdf/also.md': { link: 'guide.md' } })
  await world.install()
  world.edit({ 'metadata.json': null, 'also.md': GUIDE })
  world.edit({ '../data/cache': null }, '.')
  expect((await world.updates()).skills.map(({ isEdited }) => isEdited)).toEqual([false, false])
  expect((await world.origins()).pdf.isEdited).toBe(false)
  world.edit({ 'also.md': 'Mine.\n' })
  expect((await world.origins()).pdf.isEdited).toBe(true)
})

test('a hash that the installer’s own omissions may explain is unknown, until a file is written', async () => {
  const world = await withRecorded()
  const lock = world.lock()
  lock.skills.pdf.computedHash = 'a'.repeat(64)
  world.edit({ [PROJECT_LOCK]: JSON.stringify(lock) }, '.')
  expect((await originOf(world, PDF)).isEdited).toBe(null)
  world.edit({ 'guide.md': 'Mine.\n' })
  expect((await originOf(world, PDF)).isEdited).toBe(true)
})

test('a skill from GitHub is not edited for what is no part of it', async () => {
  const world = await withSource()
  world.publish({ 'skills/pdf/node_modules/a.js': 'a\n' })
  await world.install('team/kit', PERSONAL)
  expect((await world.origins()).pdf).toEqual({ source: 'team/kit', isEdited: false })
})

test('a project’s lock cannot pass off a private folder, or another address, as a known source', async () => {
  const world = await withSource({ 'private/diary/SKILL.md': text('diary') })
  const skills = {
    diary: { source: 'team/kit', sourceUrl: '..', sourceType: 'local' },
    pdf: { source: 'well/known', sourceUrl: world.url, sourceType: 'github' },
  }
  world.edit({ [PROJECT_LOCK]: JSON.stringify({ version: 1, skills }) }, '.')
  expect((await world.catalog()).missing.map(({ source }) => source)).toEqual([world.at('.'), world.url])
  const offer = await world.call('skills.fetchMissing', { from: [world.at('p')] })
  expect(offer.skills.map(({ cautions }) => cautions)).toEqual([[expect.stringContaining('outside the project')], []])
  expect((await world.planAll(offer)).warnings).toContain(offer.skills[0].cautions[0])
})
