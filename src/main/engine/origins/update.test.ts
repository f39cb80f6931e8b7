import { chmodSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { PERSONAL } from '../../../shared/projects'
import { skillAt, text } from '../skills.test-helper'
import { GUIDE, KIT, PDF, withRecorded, withSource } from './origins.test-helper'

const ONE = Object.fromEntries(Object.entries(KIT).filter(([name]) => !name.includes('deep')))
const binary = (byte) => ({ base64: Buffer.from([0, byte]).toString('base64') })
const resolving = ({ skills }, choice) => ({
  resolutions: skills[0].conflicts.map(({ path, stamp }) => ({ path, stamp, choice })),
})

test('an update shows what changed, keeps edits and added files, and merges again the second time', async () => {
  const world = await withSource({}, ONE)
  await world.install()
  world.edit({ 'guide.md': GUIDE.replace('One', 'Mine').replaceAll('\n', '\r\n'), 'mine.md': 'Mine.\n' })
  expect((await world.updates()).skills).toMatchObject([{ state: 'current', isEdited: true, changes: [] }])

  world.publish({
    'skills/pdf/guide.md': `${GUIDE}Five.\n`,
    'skills/pdf/_notes.md': null,
    'skills/pdf/new.md': 'New.\n',
  })
  const offer = await world.updates()
  expect(offer.skills[0].changes.map(({ name }) => name)).toEqual(['_notes.md', 'guide.md', 'new.md'])
  await world.accept(offer)
  expect(['mine.md', 'new.md', '_notes.md'].map((name) => world.has(`${PDF}/${name}`))).toEqual([true, true, false])
  await expect(world.planAll(offer)).rejects.toThrow('has changed since the source was read')

  world.publish({ 'skills/pdf/guide.md': `${GUIDE}Six.\n` })
  const lock = world.read('p/skills-lock.json')
  await world.accept(await world.updates())
  expect(world.read(`${PDF}/guide.md`)).toBe('Mine.\r\nTwo.\r\nThree.\r\nFour.\r\nSix.\r\n')
  await world.undo()
  expect([world.read('p/skills-lock.json'), world.read(`${PDF}/guide.md`)]).toEqual([
    lock,
    expect.stringContaining('Five'),
  ])
})

test('nothing of a skill is written until each conflict is chosen, for the file as it then is', async () => {
  const world = await withSource({}, { ...ONE, 'skills/pdf/logo.png': binary(1) })
  await world.install()
  world.edit({ 'guide.md': GUIDE.replace('One', 'Mine'), 'logo.png': binary(2), '_notes.md': 'Mine.\n', scripts: null })
  world.publish({
    'skills/pdf/guide.md': `${GUIDE.replace('One', 'Theirs')}Five.\n`,
    'skills/pdf/logo.png': binary(3),
    'skills/pdf/_notes.md': null,
    'skills/pdf/scripts/run.sh': 'echo new\n',
  })
  const offer = await world.updates()
  expect(Object.fromEntries(offer.skills[0].conflicts.map(({ name, why }) => [name, why]))).toEqual({
    'guide.md': 'both-changed',
    'logo.png': 'both-changed',
    '_notes.md': 'deleted-upstream',
    'scripts/run.sh': 'deleted-here',
  })
  await expect(world.planAll(offer)).rejects.toThrow('Nothing of it is overwritten')
  await world.accept(offer, resolving(offer, 'mine'))
  expect(['guide.md', 'logo.png', '_notes.md'].map((name) => world.read(`${PDF}/${name}`))).toEqual([
    'Mine.\nTwo.\nThree.\nFour.\nFive.\n',
    '\0\x02',
    'Mine.\n',
  ])
  await world.undo()
  world.edit({ 'guide.md': GUIDE.replace('One', 'Later') })
  await expect(world.planAll(offer, resolving(offer, 'theirs'))).rejects.toThrow(
    '`pdf` is not updated. Your `guide.md` has changed since you chose.',
  )
})

test.each(['the source’s history', 'Foreword’s history', 'the cache', 'nowhere'])(
  'the base comes from %s',
  async (where) => {
    const world = await (where === 'the cache' ? withSource({}, ONE) : withRecorded())
    if (where === 'the cache') await world.install()
    if (where === 'Foreword’s history') await world.act('Delete', PDF).then(world.undo)
    world.edit({ 'guide.md': GUIDE.replace('One', 'Mine') })
    const names = Object.keys(ONE).flatMap((name) => (name.startsWith('skills/pdf/') ? name.slice(11) : []))
    // Forgetting would take the cache along.
    const [cache, aside] = ['data/cache', 'aside'].map((name) => world.sandbox.path(name))
    if (where === 'the cache') renameSync(cache, aside)
    if (where !== 'Foreword’s history')
      for (const name of names) await world.call('history.forget', { path: world.at(`${PDF}/${name}`) })
    if (where === 'the cache') renameSync(aside, cache)
    if (where !== 'the source’s history') rmSync(world.sandbox.path('server/team/kit/.git/refs/heads/main'))
    world.publish({ 'skills/pdf/guide.md': `${GUIDE}Five.\n` })

    const offer = await world.call('skills.fetchUpdates', { keys: [world.key(PDF)] })
    expect(offer.skills[0].conflicts.map(({ why }) => why)).toEqual(where === 'nowhere' ? ['no-base'] : [])
    expect(offer.skills[0]).toMatchObject(
      where === 'nowhere' ? { hasBase: false, isEdited: null } : { hasBase: true, isEdited: true },
    )
    await world.accept(offer, resolving(offer, { text: 'By hand.\n' }))
    expect(world.read(`${PDF}/guide.md`)).toBe(
      where === 'nowhere' ? 'By hand.\n' : 'Mine.\nTwo.\nThree.\nFour.\nFive.\n',
    )
  },
)

test('a newer copy in another folder is merged, and a namesake with no source is not overwritten', async () => {
  const world = await withSource({
    ...skillAt('old/a/b/pdf'),
    'old/a/b/pdf/guide.md': GUIDE,
    ...skillAt('new/pdf'),
    'new/pdf/guide.md': `${GUIDE}Five.\n`,
    '.claude/skills/pdf/SKILL.md': `${text('pdf')}My own.\n`,
  })
  await world.install('~/old')
  world.edit({ 'guide.md': GUIDE.replace('One', 'Mine') })
  await world.install('~/new/pdf')
  expect(world.read(`${PDF}/guide.md`)).toBe('Mine.\nTwo.\nThree.\nFour.\nFive.\n')
  expect(world.lock().skills.pdf).toMatchObject({ source: '../new/pdf', sourceType: 'local' })
  await expect(world.install('~/new', PERSONAL)).rejects.toThrow('Nothing of it is overwritten')
})

test('every copy of a skill is updated, and the entry stays until the last is deleted', async () => {
  const world = await withRecorded()
  const copy = Object.entries(ONE).flatMap(([name, file]) => (name.startsWith('skills/') ? [[name, file]] : []))
  world.edit({ 'skills/pdf': null, ...Object.fromEntries(copy) }, 'p/.claude')
  world.publish({ 'skills/pdf/guide.md': 'New.\n' })
  await world.accept(await world.updates())
  expect([PDF, 'p/.claude/skills/pdf'].map((folder) => world.read(`${folder}/guide.md`))).toEqual(['New.\n', 'New.\n'])
  await world.act('Delete', PDF)
  expect(world.lock().skills.pdf).toBeDefined()
  await world.act('Delete', 'p/.claude/skills/pdf')
  expect(world.lock().skills.pdf).toBeUndefined()
})

test.skipIf(process.platform === 'win32')(
  'a run bit is merged apart from the text, also when nothing else has changed',
  async () => {
    const world = await withSource({}, ONE)
    await world.install()
    const runs = (name) => (statSync(world.at(`${PDF}/${name}`)).mode & 0o100) > 0
    chmodSync(world.at(`${PDF}/_notes.md`), 0o755)
    chmodSync(world.sandbox.path('server/team/kit/skills/pdf/guide.md'), 0o755)
    world.publish({})
    const { warnings } = await world.planAll(await world.updates())
    expect(warnings).toContain('`guide.md` gets its executable bit, as in the source.')
    await world.accept(await world.updates())
    expect([runs('guide.md'), (await world.updates()).skills[0].state]).toEqual([true, 'current'])
    await world.undo()
    expect(runs('guide.md')).toBe(false)

    world.edit({ 'guide.md': `Mine.\n${GUIDE}` })
    world.publish({ 'skills/pdf/_notes.md': 'New.\n' })
    await world.accept(await world.updates())
    expect(['guide.md', '_notes.md'].map(runs)).toEqual([true, true])
  },
)

test('a new name in the source is told, and is no edit of the user’s', async () => {
  const world = await withSource({}, ONE)
  await world.install()
  world.publish({ 'skills/pdf/SKILL.md': text('pdf').replace('name: pdf', 'name: papers') })
  const offer = await world.updates()
  expect(offer.skills[0].notes).toEqual(['The source calls it `papers`. It keeps its name here.'])
  await world.accept(offer)
  expect([(await world.origins()).pdf.isEdited, (await world.updates()).skills[0].isEdited]).toEqual([false, false])
})

test('a namesake from another source is a caution, also in the review', async () => {
  const world = await withSource({ 'other/pdf/SKILL.md': `${text('pdf')}Other.\n` }, ONE)
  await world.install()
  const offer = await world.fetch(world.at('other'))
  expect(offer.skills[0].cautions).toEqual([expect.stringContaining(`came from \`${world.url}\``)])
  expect((await world.planAll(offer)).warnings).toContain(offer.skills[0].cautions[0])
})

test('forgetting a file deletes the cached copies that hold it, and no others', async () => {
  const world = await withSource({ 'own/diary/SKILL.md': text('diary') }, ONE)
  await world.install()
  await world.install(world.at('own'))
  const cached = () => readdirSync(world.sandbox.path('data/cache/skills')).sort()
  const [before, own] = [cached(), `${world.lock().skills.diary.computedHash}.json`]
  expect(before).toContain(own)
  await world.call('history.forget', { path: world.at('p/.agents/skills/diary/SKILL.md') })
  expect(cached()).toEqual(before.filter((name) => name !== own))
})
