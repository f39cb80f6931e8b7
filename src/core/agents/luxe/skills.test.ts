import { expect, test } from 'vitest'
import { previewOf, repository } from '../../preview/preview.test-helper'
import { luxe } from '.'

const skill = (name, description = '') => `---\nname: ${name}\ndescription: ${description}\n---\n`

test('a later skill takes the place of the one that it replaces', () => {
  const preview = previewOf(luxe, {
    '/home/.agents/skills/a/SKILL.md': skill('deploy', 'Old'),
    '/home/.agents/skills/b/SKILL.md': skill('test'),
    '/home/shop/.luxe/skills/a/SKILL.md': skill('Deploy', 'New'),
  })
  expect(preview.skillListing.text).toBe('## Skills\n- **Deploy** — New\n- **test**\n')
  expect(preview.otherSkills).toMatchObject([{ state: 'shadowed', other: '/home/shop/.luxe/skills/a/SKILL.md' }])
  expect(preview.caveats).toEqual([])
})

test('a clash within one folder is a caveat', () => {
  const { caveats } = previewOf(luxe, {
    '/home/.agents/skills/a/SKILL.md': skill('same'),
    '/home/.agents/skills/b/SKILL.md': skill('SAME'),
  })
  expect(caveats).toMatchObject([{ level: 'warning', text: expect.stringContaining('file system') }])
})

test('a folder that is searched twice wins from its later place, and is listed once', () => {
  const tree = {
    '/home/.agents/skills/a/SKILL.md': skill('a', 'Shared'),
    '/home/.agents/skills/b/SKILL.md': Uint8Array.of(0xe9),
    '/home/.config/luxe/skills/a/SKILL.md': skill('a', 'Own'),
  }
  const { skills, otherSkills } = previewOf(luxe, tree, { cwd: '/home' })
  expect(skills).toMatchObject([{ description: 'Shared' }])
  expect(otherSkills.map(({ state }) => state)).toEqual(['shadowed', 'rejected'])
})

test('skills on the way that Luxe does not look for say why', () => {
  const tree = {
    ...repository('/home/shop'),
    '/home/shop/.luxe/skills/top/SKILL.md': '',
    '/home/shop/a/.luxe/skills/SKILL.md': '',
    '/home/shop/a/b/.agents/skills/deep/SKILL.md': '',
  }
  const { skills, otherSkills } = previewOf(luxe, tree, { cwd: '/home/shop/a/b' })
  expect(skills).toEqual([])
  expect(otherSkills.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('a folder of its own'),
    expect.stringContaining('only down to `a`'),
    expect.stringContaining('that is `a/.luxe/skills`'),
  ])
})

test.each([
  ['CRLF', '---\r\nname: "x"\r\ndescription: >-\r\n\ty\r\n z\r\n---\r\n', 'x', 'y z'],
  ['an empty last value', '---\nname: x\nname: ""\n---', 'folder', ''],
  ['a close straight after the opening', '---\n---\nname: x\n---', 'x', ''],
  ['a withheld file', skill('x', 'y') + '[x]: #\n'.repeat(417), 'folder', ''],
])('front matter with %s', (_, text, name, description) => {
  expect(previewOf(luxe, { '/home/.agents/skills/folder/SKILL.md': text }).skills).toMatchObject([
    { name, description },
  ])
})
