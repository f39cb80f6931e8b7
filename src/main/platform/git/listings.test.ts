import { expect, test } from 'vitest'
import { Listing } from './listings'

const FILE = '100644 aa'
const files = (...names) => names.map((name) => ({ name, kind: 'file' }))

test('a folder keeps all its files, however many, however named, and whatever lies between them', () => {
  const many = Array.from({ length: 2500 }, (_, index) => [`big/${index}`, FILE])
  const odd = ['a/1', 'a/b/2', 'a/t\tab\n', 'a/x 160000 y', 'top'].map((name) => [name, FILE])
  const listing = Listing.of([...odd, ...many, ['sub', '160000 bb']])
  expect([...listing.itemsIn('a').keys()]).toEqual(['1', 't\tab\n', 'x 160000 y', 'b'])
  expect([...listing.itemsIn('').keys()]).toEqual(['top', 'sub', 'a', 'big'])
  expect(listing.itemsIn('big').size).toBe(2500)
  expect([...listing.submodules.keys()]).toEqual(['sub'])
})

test('a folder holds just some files only if no name or kind differs', () => {
  const listing = Listing.of([
    ['a/one', FILE],
    ['a/two', FILE],
    ['b/link', '120000 aa'],
    ['top', FILE],
  ])
  expect(listing.holdsJust('a', files('one', 'two'))).toBe(true)
  for (const names of [['one'], ['one', 'tw'], ['one', 'twos'], ['one', 'two', 'x']])
    expect(listing.holdsJust('a', files(...names))).toBe(false)
  expect(listing.holdsJust('a', [...files('one'), { name: 'two', kind: 'link' }])).toBe(false)
  expect(listing.holdsJust('b', files('link'))).toBe(false)
  expect(listing.holdsJust('', files('top'))).toBe(false)
})
