import { expect, test } from 'vitest'
import { IgnoreRules } from './ignore-rules'

test.each([
  ['build/', 'a/build', 'folder', true],
  ['build/', 'a/build', 'file', undefined],
  ['build', 'Build', 'folder', undefined],
  ['/build', 'a/build', 'folder', undefined],
  ['a/**', 'a', 'folder', undefined],
  ['a/**', 'a/b/c', 'folder', true],
  ['\uFEFFa\r\nb\r\n', 'a', 'folder', true],
  ['*\n!b', 'a/b', 'folder', false],
  ['a', '...', 'folder', undefined],
])('%j on %s, a %s', (rules, path, kind, isIgnored) => {
  expect(new IgnoreRules(rules).match(path, kind)?.isIgnored).toBe(isIgnored)
})

test('a rule for a parent says nothing about what lies in it', () => {
  const rules = new IgnoreRules('a\n*.log')
  expect(rules.match('a/b/c', 'folder')).toBeUndefined()
  expect(rules.match('a/b.log', 'file')).toEqual({ isIgnored: true, pattern: '*.log' })
})
