import { expect, test } from 'vitest'
import { addressOf, readAddress } from './address'
import { sortedBy, texts, upTo } from './address-fields'

test('paths stay readable, and what is not set is left out', () => {
  expect(addressOf({ screen: 'preview', cwd: '/work/shop' }, { view: 'diff', read: undefined, query: '' })).toBe(
    '#/preview?cwd=/work/shop&view=diff',
  )
  expect(addressOf({ screen: 'history' })).toBe('#/history')
})

test.each(['/a b/c+d&e=f#g?h', '/100%/%2F', 'C:\\Users\\Zoë\\規則.md', '/config.toml\0reviewer', '/a\nb'])(
  '%j comes back from a real address',
  (text) => {
    const { hash } = new URL(addressOf({ screen: 'files', path: text, line: 12 }, { side: text }), 'http://localhost')
    expect(readAddress(hash)).toEqual({ route: { screen: 'files', path: text, line: 12 }, choices: { side: text } })
  },
)

test.each([
  ['', { screen: 'dashboard' }],
  ['#/gone?x=1', { screen: 'dashboard' }],
  ['#/constructor', { screen: 'dashboard' }],
  ['#/project?path=', { screen: 'dashboard' }],
  ['#/skill', { screen: 'skills' }],
  ['#History/', { screen: 'history' }],
  ['#/search?query=%E0%A4%A', { screen: 'search', query: '\uFFFD%A' }],
  ['#/files?path=/a.md&line=-3&screen=skills', { screen: 'files', path: '/a.md' }],
  [`#/preview?cwd=${'x'.repeat(5000)}`, { screen: 'preview' }],
])('a hand-edited address gives a screen (%#)', (hash, route) => {
  expect(readAddress(hash)).toEqual({ route, choices: {} })
})

test('a choice is checked', () => {
  expect(['-name', 'name', 'size'].map(sortedBy('name').read)).toEqual([
    { by: 'name', isDescending: true },
    { by: 'name', isDescending: false },
    undefined,
  ])
  const copy = texts(['path', 'section'], ['path'])
  expect(copy.read(`${copy.write({ path: '/a&b=c' })}&other=1`)).toEqual({ path: '/a&b=c' })
  expect(copy.read('section=x')).toBeUndefined()
  expect(['150', '99999', '0', '1.5'].map(upTo(500).read)).toEqual([150, 500, undefined, undefined])
})
