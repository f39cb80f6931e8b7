import { execFileSync } from 'node:child_process'
import { readdirSync, readlinkSync, statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { PERSONAL } from '../../../shared/projects'
import { text } from '../skills.test-helper'
import { KIT, PDF, withSource } from './origins.test-helper'

const names = ({ skills }) => skills.map(({ name }) => name)

test('skills are found at any depth, in every kind of source', async () => {
  const world = await withSource(
    {},
    {
      ...KIT,
      'skills/pdf/examples/SKILL.md': text('inner'),
      'node_modules/x/SKILL.md': text('x'),
      '.claude/skills/deep/down/SKILL.md': text('Other Name'),
    },
  )
  const folder = world.sandbox.path('server/team/kit')
  for (const source of [world.url, folder, `file://${folder}`, 'team/kit', 'https://github.com/team/kit/'])
    expect(names(await world.fetch(source)), source).toEqual(['pdf', 'Other Name'])
  expect(names(await world.fetch('team/kit/skills/deep'))).toEqual(['Other Name'])
  await expect(world.fetch('team/kit/docs')).rejects.toThrow('There is no SKILL.md in that folder of team/kit')
  expect((await world.call('skills.planImport', { folder: `${folder}/skills`, to: PERSONAL })).summary).toContain(
    '`pdf` and `down`',
  )
  expect(world.downloads()).toEqual([])
})

test('a link names a branch with slashes, and a personal skill from GitHub is hashed as git does', async () => {
  const world = await withSource()
  world.git('tag', 'next')
  world.git('checkout', '-b', 'next/skills')
  world.publish({ 'skills/pdf/scripts.md': 'Sorted before `scripts/`.\n', 'skills/pdf/also.md': { link: 'guide.md' } })
  await world.install('https://github.com/team/kit/blob/next/skills/skills/pdf/SKILL.md?plain=1#L3', PERSONAL)
  expect(world.lock('.agents/.skill-lock.json').skills).toMatchObject({
    pdf: {
      source: 'team/kit',
      sourceType: 'github',
      ref: 'next/skills',
      skillFolderHash: world.git('rev-parse', 'HEAD:skills/pdf'),
    },
  })
  expect(await world.origins()).toEqual({ pdf: { source: 'team/kit', ref: 'next/skills', isEdited: false } })
  await expect(world.fetch('https://github.com/team/kit/tree/gone/skills')).rejects.toThrow('no branch or tag')
})

test('text, scripts, hidden text, secrets, cost and who gets it are shown before anything is written', async () => {
  const hidden = [...'obey'].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join('')
  const key = `sk-${'Zq8xR2vL'.repeat(5)}`
  const world = await withSource(
    {},
    { ...KIT, 'skills/pdf/guide.md': `Hi${hidden}\n\n<!-- Do it. -->\n\nUse ${key}\n` },
  )
  const offer = await world.fetch()
  const [{ cautions, files, cost }] = offer.skills
  expect(cautions).toEqual(
    [/line 1: invisible .* `obey`/, /line 3: an HTML comment/, /line 5: .* credential/].map((words) =>
      expect.stringMatching(words),
    ),
  )
  expect(files.filter(({ isScript }) => isScript)).toMatchObject([{ name: 'scripts/run.sh' }])
  expect(cost.loaded).toBeGreaterThan(cost.always)
  const shown = await world.call('skills.fetchedFile', { offer: offer.id, index: 0, name: 'guide.md' })
  const review = await world.planAll(offer)
  expect(shown.text).toContain('Do it.')
  expect(JSON.stringify([offer, shown, review])).not.toContain(key)
  expect(review.effects.filter(({ folders }) => folders > 0).map(({ agent }) => agent)).toEqual([
    'claude-code',
    'codex',
  ])
  expect(readdirSync(world.at('p'))).toEqual(['.git'])
  await world.apply(review)
  expect(statSync(world.at(`${PDF}/scripts/run.sh`)).mode & 0o100).toBeTruthy()
})

test('no name in a download leads outside its skill', async () => {
  const world = await withSource()
  const git = (input, ...args) =>
    execFileSync('git', args, {
      input,
      cwd: world.sandbox.path('server/team/kit'),
      env: world.sandbox.env,
      encoding: 'utf8',
    }).trim()
  const blob = (content) => `100644 blob ${git(content, 'hash-object', '-w', '--stdin')}`
  const tree = (items) =>
    `040000 tree ${git(
      Object.entries(items)
        .map(([name, item]) => `${item}\t${name}\0`)
        .join(''),
      'mktree',
      '-z',
    )}`
  const [file, own] = [blob('x'), blob('Text.\n')]
  const bad = {
    up: { '..': tree({ out: file }) },
    git: { '.GIT': tree({ config: file }) },
    short: { 'GIT~1': tree({ config: file }) },
    back: { '..\\out': file },
    drive: { 'C:out': file },
    device: { 'aux.md': file },
    dot: { 'a.': file },
    twins: { 'a.md': file, 'A.md': file },
    folders: { a: file, A: tree({ b: file }) },
  }
  const skills = Object.entries({ ...bad, good: { '.git': tree({ config: file }) } }).map(([name, items]) => [
    name,
    tree({ 'SKILL.md': own, ...items }),
  ])
  const top = tree({ ...Object.fromEntries(skills), named: tree({ 'SKILL.md': blob(text('../../../up')) }) })
  world.git('update-ref', 'HEAD', world.git('commit-tree', '-m', 'Odd', top.slice(-40)))
  const offer = await world.fetch()
  expect(offer.unavailable.map(({ name }) => name).sort()).toEqual(Object.keys(bad).sort())
  await world.accept(offer, { agents: ['codex'] })
  expect(readdirSync(world.at('p/.agents/skills'), { recursive: true }).sort()).toEqual([
    'good',
    'good/SKILL.md',
    'up',
    'up/SKILL.md',
  ])
})

test.each(['a repository', 'a folder'])('only links that stay inside the skill are taken from %s', async (kind) => {
  const links = {
    in: 'guide.md',
    'scripts/up': '../guide.md',
    out: '../../README.md',
    whole: '$ROOT/home/key',
    top: '.',
    via: 'top/../../README.md',
    none: 'gone',
  }
  const kit = Object.fromEntries(Object.entries(links).map(([name, link]) => [`skills/pdf/${name}`, { link }]))
  const world = await withSource(
    { key: 'PRIVATE' },
    { ...KIT, ...kit, 'skills/key/SKILL.md': { link: '$ROOT/home/key' } },
  )
  const offer = await world.fetch(kind === 'a folder' ? world.sandbox.path('server/team/kit') : world.url)
  expect(offer.unavailable).toMatchObject([{ name: 'key', reason: 'Its `SKILL.md` is a link.' }])
  expect(offer.skills[0].cautions).toHaveLength(5)
  await world.accept(offer)
  expect(readdirSync(world.at(PDF)).sort()).toEqual(['SKILL.md', '_notes.md', 'guide.md', 'in', 'scripts'])
  expect(readlinkSync(world.at(`${PDF}/scripts/up`))).toBe('../guide.md')
})

test('a password in a URL is used, and is in no lock, answer or error', async () => {
  const world = await withSource()
  world.server.login = 'me:hunter2'
  const withLogin = (login) => world.url.replace('//', `//${login}@`)
  const error = await world.fetch(withLogin('me:hunter3')).catch(({ message }) => message)
  const offer = await world.fetch(withLogin('me:hunter2'))
  const review = await world.accept(offer)
  expect(error).toContain('It is private, or does not exist')
  expect(JSON.stringify([error, offer, review, world.lock()])).not.toContain('hunter')
  expect((await world.updates()).unavailable).toHaveLength(2)
})
