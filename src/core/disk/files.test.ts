import { posix } from 'node:path'
import { describe, expect, test } from 'vitest'
import { repository } from '../preview/preview.test-helper'
import { Files } from './files'
import { findRepository } from './git'
import { memoryDisk } from './memory-disk'

const filesOf = (tree) => new Files(memoryDisk(tree), posix)

describe('links', () => {
  test('a `..` in a target applies after the links before it', () => {
    const files = filesOf({
      '/real/deep/x': '',
      '/real/a': 'real',
      '/a': 'wrong',
      '/hop': { link: 'real/deep' },
      '/l': { link: 'hop/../a' },
    })
    expect(files.text('/l')).toBe('real')
  })

  test('each way of leading nowhere has its own name', () => {
    const files = filesOf({
      '/gone': { link: 'nowhere' },
      '/a': { link: 'b' },
      '/b': { link: 'a' },
      '/file': '',
      '/folder': { folder: true },
    })
    const codes = ['/gone', '/a', '/file/below', '/folder', '/absent'].map((path) => files.open(path).code)
    expect(codes).toEqual(['dangling', 'link-loop', 'not-a-folder', 'folder', 'missing'])
  })

  test('links that fan out end quickly', () => {
    const tree = { '/d/l0': { link: '.' } }
    for (let level = 1; level <= 35; level++) tree[`/d/l${level}`] = { link: `l${level - 1}/l${level - 1}` }
    expect(filesOf(tree).realPath('/d/l35')).toBe('/d')
  })
})

describe('the repository', () => {
  const topOf = (tree, folder) =>
    findRepository(filesOf({ ...repository('/r'), [folder]: { folder: true }, ...tree }), folder)

  test('a `.git` folder that is not valid is passed over', () => {
    expect(topOf({ '/r/sub/.git': { folder: true } }, '/r/sub').top).toBe('/r')
  })

  test('a `.git` file that is not valid means no repository', () => {
    expect(topOf({ '/r/sub/.git': 'nonsense' }, '/r/sub')).toBeUndefined()
  })

  test('a linked worktree knows its main checkout', () => {
    const tree = {
      '/w/.git': 'gitdir: /r/.git/worktrees/w\r\n',
      '/r/.git/worktrees/w/HEAD': 'ref: refs/heads/w\n',
      '/r/.git/worktrees/w/commondir': '../..\n',
    }
    expect(topOf(tree, '/w')).toMatchObject({ top: '/w', main: '/r', commonFolder: '/r/.git' })
  })
})
