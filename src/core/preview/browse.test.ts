import { expect, test } from 'vitest'
import { memoryDisk } from '../disk/memory-disk'
import { childFolders } from './browse'

test('on macOS the folder picker lists home without looking into its folders', () => {
  const disk = memoryDisk({ '/me/Documents/notes/AGENTS.md': '', '/me/code/shop/AGENTS.md': '' })
  const searched = []
  function search(root, wanted) {
    searched.push(root)
    return disk.search(root, wanted)
  }
  const machine = { disk: { ...disk, search }, home: '/me', env: {}, platform: 'darwin' }
  expect(childFolders(machine, '/me').map(({ name }) => name)).toEqual(['code', 'Documents'])
  expect(childFolders(machine, '/me/code')).toMatchObject([{ name: 'shop', guidance: 'here' }])
  expect(searched).toEqual(['/me/code'])
})
