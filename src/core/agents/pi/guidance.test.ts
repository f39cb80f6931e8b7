import { expect, test } from 'vitest'
import { AgentView } from '../../preview/agent-view'
import { placeIn, previewOf, repository } from '../../preview/preview.test-helper'
import { pi } from '.'

const OWN = '/home/.pi/agent'
const SYSTEM = '/home/shop/.pi/SYSTEM.md'
const warnings = ({ caveats }) => caveats.filter(({ level }) => level === 'warning').map(({ text }) => text)

test('trust is a warning only while it is open and something needs it', () => {
  expect(warnings(previewOf(pi, { '/home/shop/AGENTS.md': 'Rule' }))).toEqual([])
  expect(warnings(previewOf(pi, { [SYSTEM]: 'Rule' }))).toEqual([expect.stringContaining('assumes Yes')])
  const always = { [`${OWN}/settings.json`]: '\uFEFF{"defaultProjectTrust":"always"}' }
  expect(warnings(previewOf(pi, { [SYSTEM]: 'Rule', ...always }))).toEqual([])
})

test('a null answer defers to the folder above', () => {
  const preview = previewOf(pi, {
    [SYSTEM]: 'Project',
    [`${OWN}/SYSTEM.md`]: 'Personal',
    [`${OWN}/trust.json`]: '{"/home/shop":null,"/home":false}',
  })
  expect(preview.preamble).toBe('Personal')
  expect(preview.source(SYSTEM)).toMatchObject({ problem: 'untrusted', reason: expect.stringContaining('trust.json') })
})

test.each([
  ['trust.json', '{', 'stops with an error'],
  ['trust.json', '{"/home":1}', 'stops with an error'],
  ['settings.json', '{} // note', 'carries on'],
])('reports a %s that holds %s', (name, text, effect) => {
  const source = previewOf(pi, { [SYSTEM]: 'Rule', [`${OWN}/${name}`]: text }).source(`${OWN}/${name}`)
  expect(source).toMatchObject({ problem: 'invalid', reason: expect.stringContaining(effect) })
})

test('a folder named SYSTEM.md is sent as its path', () => {
  const preview = previewOf(pi, { [SYSTEM]: { folder: true }, [`${OWN}/SYSTEM.md`]: 'Personal' })
  expect(preview.preamble).toBe(SYSTEM)
  expect(preview.source(`${OWN}/SYSTEM.md`)).toMatchObject({ fate: 'hidden', other: SYSTEM })
})

test('a worktree’s file hides that of the checkout round it', () => {
  const tree = {
    ...repository('/home/shop'),
    '/home/shop/.git/worktrees/fix/HEAD': 'ref: refs/heads/fix\n',
    '/home/shop/.git/worktrees/fix/commondir': '../..\n',
    '/home/shop/fix/.git': 'gitdir: /home/shop/.git/worktrees/fix\n',
    '/home/shop/AGENTS.md': 'Main',
    '/home/shop/fix/AGENTS.md': 'Fix',
  }
  const source = previewOf(pi, tree, { cwd: '/home/shop/fix' }).source('/home/shop/AGENTS.md')
  expect(source).toMatchObject({ fate: 'hidden', other: '/home/shop/fix/AGENTS.md' })
})

test('the personal file is sent once from inside its own folder', () => {
  const source = previewOf(pi, { [`${OWN}/AGENTS.md`]: 'Rule' }, { cwd: OWN }).source(`${OWN}/AGENTS.md`)
  expect(source).toMatchObject({ fate: 'sent', times: undefined })
})

test('says why it passes over a file', () => {
  const look = new AgentView(pi, placeIn({}, { cwd: '/home/shop/a', env: { PI_CODING_AGENT_DIR: '~/work' } }))
  expect(look.verdictOn(`${OWN}/AGENTS.md`, true).reason).toContain('`PI_CODING_AGENT_DIR`')
  expect(look.verdictOn(SYSTEM).label).toBe('not in the working folder')
})

test('Windows paths, on a disk that ignores case', () => {
  const preview = previewOf(
    pi,
    {
      'C:\\me\\.pi\\agent\\trust.json': JSON.stringify({ 'c:\\shop': true }),
      'C:\\Shop\\agents.md': 'Rule',
      'C:\\Shop\\.pi\\settings.json': JSON.stringify({ skills: ['-skills\\a'] }),
      'C:\\Shop\\.pi\\skills\\a\\SKILL.md': '---\ndescription: A\n---',
      'C:\\Shop\\.pi\\skills\\b\\SKILL.md': '---\ndescription: B\n---',
    },
    { platform: 'win32', home: 'C:\\me', cwd: 'C:\\Shop', ignoresCase: true },
  )
  expect(preview.preamble).toContain('path="C:\\Shop\\AGENTS.md">\nRule\n')
  expect(preview.sources.filter(({ scope }) => scope !== 'personal')).toHaveLength(1)
  expect(preview.skills).toMatchObject([{ name: 'b' }])
  expect(warnings(preview)).toEqual([])
})
