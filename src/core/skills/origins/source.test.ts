import { expect, test } from 'vitest'
import { parseGitSource, withoutLogins } from './source'

const KIT = 'https://github.com/team/kit.git'

test.each([
  ['team/kit', { url: KIT }],
  [' team/kit.git#feat/x ', { url: KIT, ref: 'feat/x' }],
  ['team/kit/skills/pdf/', { url: KIT, folder: 'skills/pdf' }],
  ['github.com/team/kit?tab=readme', { url: KIT }],
  ['https://www.github.com/team/kit/tree/feat/x/my%20skills', { url: KIT, refAndFolder: 'feat/x/my skills' }],
  [
    'https://example.com/a/b/kit/-/blob/main/pdf/SKILL.md',
    { url: 'https://example.com/a/b/kit.git', refAndFolder: 'main/pdf' },
  ],
  ['git@example.com:team/kit.git#v1', { url: 'git@example.com:team/kit.git', ref: 'v1' }],
  ['git://example.com/kit', { url: 'git://example.com/kit' }],
  [
    'ssh://git:pw@example.com:22/kit',
    { url: 'ssh://git@example.com:22/kit', privateUrl: 'ssh://git:pw@example.com:22/kit' },
  ],
  ['https://token@github.com/team/kit', { url: KIT, privateUrl: 'https://token@github.com/team/kit.git' }],
])('%s is a source', (typed, source) => {
  expect(parseGitSource(typed)).toEqual({ kind: 'git', ...source })
})

test.each([
  '',
  'kit',
  '-u/x',
  'ext::sh',
  'fd::3',
  'ftp://example.com/kit',
  'ssh://-oProxyCommand=x/kit',
  'me:hunter2@example.com:kit',
  'file://example.com/kit',
  'https://me:hunter2@/',
])('“%s” is not, and is not quoted', (typed) => {
  expect(() => parseGitSource(typed)).toThrow(/^That is not a git URL, .* on this machine\.$/)
})

test('logins are taken out of text', () => {
  expect(withoutLogins('https://me:p@ss@a.example/x, ssh://git:pw@a.example/x')).toBe(
    'https://a.example/x, ssh://git@a.example/x',
  )
})
