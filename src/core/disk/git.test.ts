import { expect, test } from 'vitest'
import { placeIn, repository } from '../preview/preview.test-helper'
import { branchOf } from './git'
import { reftables } from './reftables.test-helper'

const GIT = '/home/shop/.git'

function branchIn(tree) {
  const place = placeIn({ ...repository('/home/shop'), ...tree })
  return branchOf(place.files, place.repository)
}

test.each([
  ['switched', 'feature/größe'],
  ['committed', 'feature/größe'],
  ['sha256', 'feature/größe'],
  ['worktree', 'other'],
  ['detached', '55acc02'],
])('the reftables of %s name %s', (name, branch) => expect(branchIn(reftables(name, GIT))).toBe(branch))

test('a reftable that is missing or cut short gives no branch, and never a wrong one', () => {
  const tree = reftables('switched', GIT)
  const [older, newer] = Object.keys(tree).filter((at) => at.endsWith('.ref'))
  expect(branchIn({ [`${GIT}/HEAD`]: tree[`${GIT}/HEAD`] })).toBeUndefined()
  expect(branchIn({ ...tree, [newer]: { folder: true } })).toBeUndefined()
  const seen = Array.from(tree[older], (_, length) => branchIn({ ...tree, [older]: tree[older].subarray(0, length) }))
  expect(new Set(seen)).toEqual(new Set([undefined, 'feature/größe']))
})
