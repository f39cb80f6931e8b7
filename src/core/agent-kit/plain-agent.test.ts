import { expect, test } from 'vitest'
import { Run } from './run'
import { placeIn, repository } from '../preview/preview.test-helper'
import { textOf } from '../text/decode'
import { joinSent } from '../text/text'
import { plainAgent } from './plain-agent'
import { walkFromNearest } from './walks'

const agent = plainAgent({
  name: 'Plain',
  guidance: {
    names: ['PLAIN.md', 'AGENTS.md'],
    personalFolder: '~/.plain',
    walk: (run) => walkFromNearest(run, ['.git']),
    text: (_, taken) =>
      joinSent(
        taken.flatMap(({ file }) => (file ? textOf(file) : [])),
        '|',
      ),
  },
  skills: {
    folders: ['.plain/skills', '~/.plain/skills'],
    read: (file, name) => ({ name, description: file.text }),
    winner: 'first',
    listing: { entry: ({ name, description }) => `${name}=${description};`, text: (entries) => `Skills: ${entries}` },
  },
})

const runIn = (cwd) => {
  const tree = {
    ...repository('/home/shop'),
    '/home/AGENTS.md': 'above',
    '/home/.plain/AGENTS.md': 'mine',
    '/home/.plain/skills/ship/SKILL.md': 'mine',
    '/home/shop/AGENTS.md': 'top',
    '/home/shop/.plain/skills/ship/SKILL.md': 'ours',
    '/home/shop/web/PLAIN.md': 'web',
    '/home/shop/web/AGENTS.md': 'hidden',
  }
  return new Run(placeIn(tree, { cwd }), agent.name)
}

test('a declaration sends the personal file, and then the first name of each folder', () => {
  const run = runIn('/home/shop/web')
  expect(agent.guidance(run).preamble.value).toBe('mine|top|web')
  expect(run.notes.get('/home/shop/web/AGENTS.md').verdict.fate).toBe('hidden')
})

test('it lists the skill that wins each name', () => {
  const { found, listing } = agent.skills(runIn('/home/shop'))
  expect(found.map(({ state }) => state)).toEqual(['offered', 'shadowed'])
  expect(listing).toBe('Skills: ship=ours;')
})

test('its names and personal places follow from the same lists', () => {
  expect(agent.names).toMatchObject({ files: ['AGENTS.md', 'PLAIN.md'], skills: ['.plain/skills'] })
  expect(agent.personal(runIn('/home/shop'))).toEqual([
    { path: '/home/.plain/PLAIN.md', kind: 'file', preferred: false },
    { path: '/home/.plain/AGENTS.md', kind: 'file', preferred: true },
    { path: '/home/.plain/skills', kind: 'skills' },
  ])
})
