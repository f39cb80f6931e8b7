import { expect, test } from 'vitest'
import { placeIn } from '../preview/preview.test-helper'
import { agentsInUse, agentsToCheck, installedAgents } from './installed'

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
    ['.config/Antigravity', '.config/Cursor'],
    ['cursor', 'antigravity'],
  ],
])('the folders %j are signs of %j', (folders, ids) => {
  const { machine } = placeIn(Object.fromEntries(folders.map((folder) => [`/home/${folder}`, { folder: true }])))
  expect(Object.keys(installedAgents(machine))).toEqual(ids)
})

test.each([
  ['linux', '/home', '/home/.config/Code/User', {}],
  ['darwin', '/home', '/home/Library/Application Support/Code - Insiders/User', {}],
  ['win32', 'C:\\Users\\me', 'C:\\Users\\me\\AppData\\Roaming\\Code\\User', {}],
  ['win32', 'C:\\Users\\me', 'C:\\moved\\Code\\User', { APPDATA: 'C:\\moved' }],
])('an editor is found by its profile on %s', (platform, home, profile, env) => {
  const { machine } = placeIn({ [profile]: { folder: true } }, { platform, home, cwd: home, env })
  expect(installedAgents(machine)).toEqual({ 'copilot-vscode': profile })
})

test('with none found the app starts from four, and a choice beats both', () => {
  expect(agentsInUse(undefined, {})).toEqual(['claude-code', 'codex', 'cursor', 'copilot-vscode'])
  expect(agentsInUse(undefined, { cline: '/home/.cline' })).toEqual(['cline'])
  expect(agentsInUse(['pi'], { cline: '/home/.cline' })).toEqual(['pi'])
})

test('check keeps its fixed set, whatever editors and other agents are installed', () => {
  const fixed = 'shelley nimlet luxe raunen claude-code codex gemini-cli opencode copilot-cli pi cursor'.split(' ')
  const others = Object.fromEntries(
    ['.cline', '.config/Code/User', '.config/Cursor'].map((name) => [`/home/${name}`, { folder: true }]),
  )
  expect(agentsToCheck()).toEqual(fixed)
  expect(agentsToCheck(placeIn(others).machine)).toEqual(fixed)
  expect(agentsToCheck(placeIn({ ...others, '/home/.codex': { folder: true } }).machine)).toEqual(['codex'])
  expect(agentsToCheck(placeIn({ '/home/.gemini/antigravity': { folder: true } }).machine)).toEqual(['gemini-cli'])
})
