import { expect, test } from 'vitest'
import { placeIn } from '../preview/preview.test-helper'
import { installedAgents } from './installed'

test('an agent counts as installed by its folder or by its command', () => {
  const tree = { '/home/.nimlet': { folder: true }, '/opt/bin/raunen': '', '/home/shop/luxe': '' }
  const { machine } = placeIn(tree, { env: { PATH: '.:/usr/bin:/opt/bin' } })
  expect(installedAgents(machine)).toEqual({ nimlet: '/home/.nimlet', raunen: '/opt/bin/raunen' })
})

test('on Windows a command has an ending', () => {
  const options = { platform: 'win32', cwd: 'C:\\shop', home: 'C:\\Users\\me', env: { Path: 'C:\\bin;C:\\npm' } }
  const { machine } = placeIn({ 'C:\\npm\\nimlet.cmd': '', 'C:\\npm\\raunen': '' }, options)
  expect(installedAgents(machine)).toEqual({ nimlet: 'C:\\npm\\nimlet.cmd' })
})

test.each([
  [['.gemini'], ['gemini-cli']],
  [['.gemini/antigravity', '.gemini/config'], ['antigravity']],
  [
    ['.gemini/antigravity-cli', '.gemini/tmp'],
    ['gemini-cli', 'antigravity'],
  ],
  [
    ['.config/Antigravity', 'Library/Application Support/Cursor'],
    ['cursor', 'antigravity'],
  ],
])('the folders %j are signs of %j', (folders, ids) => {
  const { machine } = placeIn(Object.fromEntries(folders.map((folder) => [`/home/${folder}`, { folder: true }])))
  expect(Object.keys(installedAgents(machine))).toEqual(ids)
})
