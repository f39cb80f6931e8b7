import { posix } from 'node:path'
import { expect, test } from 'vitest'
import { ABSENT, textFile } from './contents'
import { Files } from './files'
import { memoryDisk } from './memory-disk'
import { OverlayDisk } from './overlay-disk'

const disk = new OverlayDisk(memoryDisk({ '/p/a.md': 'A', '/p/b.md': 'B', '/p/to-b': { link: 'b.md' } }), posix, [
  { path: '/p/a.md', after: ABSENT },
  { path: '/p/b.md', after: textFile('new B') },
  { path: '/p/a/deep/c.md', after: { kind: 'link', target: '../../b.md' } },
])

test('writes, deletions and links show as if they had been made', () => {
  const files = new Files(disk, posix)
  expect(['a.md', 'to-b', 'a/deep/c.md', 'a/other'].map((name) => files.text(`/p/${name}`))).toEqual([
    undefined,
    'new B',
    'new B',
    undefined,
  ])
  expect(files.sortedEntries('/p').map(({ name, kind }) => `${name} ${kind}`)).toEqual([
    'a folder',
    'b.md file',
    'to-b link',
  ])
})

test('a search of the tree sees them too', () => {
  const { found } = disk.search('/p', { enters: () => true, wants: ({ name }) => name.endsWith('.md') })
  expect(found).toEqual([['a', 'deep', 'c.md'], ['b.md']])
})
