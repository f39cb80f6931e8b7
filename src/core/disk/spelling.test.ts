import { posix, win32 } from 'node:path'
import { expect, test } from 'vitest'
import { ABSENT, textFile } from './contents'
import { Files } from './files'
import { linkChain } from './links'
import { memoryDisk } from './memory-disk'
import { OverlayDisk } from './overlay-disk'
import { spelledPath } from './spelling'

const tree = {
  '/private/tmp/Shop/agents.md': 'A',
  '/tmp': { link: 'Private/TMP' },
  '/To': { link: 'tmp/shop/AGENTS.md' },
}
const diskOf = (ignoresCase) => memoryDisk(tree, { ignoresCase })

test('a real path has the disk’s spelling, whatever the path and its links have', () => {
  const files = new Files(diskOf(true), posix)
  expect(files.realPath('/TMP/shop')).toBe('/private/tmp/Shop')
  expect(linkChain(files, '/to')).toEqual(['/To', '/private/tmp/Shop/agents.md'])
  expect(spelledPath(files, '/TMP/shop/New/a.md')).toBe('/tmp/Shop/New/a.md')
})

test('a drive’s letter is a capital', () => {
  const files = new Files(memoryDisk({ 'C:\\Code\\a': '' }, { path: win32, ignoresCase: true }), win32)
  expect([files.realPath('c:\\code'), spelledPath(files, 'c:\\code\\b')]).toEqual(['C:\\Code', 'C:\\Code\\b'])
})

test.each([true, false])(
  'writes that are not yet made show as the disk would show them: ignoring case is %s',
  (ignoresCase) => {
    const top = '/private/tmp/Shop'
    const after = (writes) => {
      const list = Object.entries(writes).map(([name, contents]) => ({ path: `${top}/${name}`, after: contents }))
      return new Files(new OverlayDisk(diskOf(ignoresCase), posix, list), posix)
    }
    const ifLoose = (value) => (ignoresCase ? value : undefined)
    expect(after({ 'agents.md': textFile('B') }).text(`${top}/AGENTS.md`)).toBe(ifLoose('B'))
    expect(after({ 'agents.md': ABSENT }).exists(`${top}/AGENTS.md`)).toBe(false)
    expect(after({ 'New/Deep/a.md': textFile('C') }).realPath(`${top}/new/deep/A.md`)).toBe(
      ifLoose(`${top}/New/Deep/a.md`),
    )
    const renamed = after({ 'agents.md': ABSENT, 'AGENTS.md': textFile('A') })
    expect(renamed.realPath(`${top}/agents.md`)).toBe(ifLoose(`${top}/AGENTS.md`))
    expect(renamed.sortedEntries(top).map(({ name }) => name)).toEqual(['AGENTS.md'])
  },
)
