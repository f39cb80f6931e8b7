import { win32 } from 'node:path'
import { expect, test } from 'vitest'
import { memoryDisk } from './memory-disk'
import { readTypedPath } from './typed-path'

const odd = ['/me/ends ', '/base/"quoted"', '/base/$HOME', '/base/~', '/base/a\\ b']
const disk = memoryDisk(Object.fromEntries(odd.map((at) => [at, { folder: true }])))
const linux = { platform: 'linux', home: '/me', env: {}, disk }
const windows = { platform: 'win32', home: 'C:\\me', env: {}, disk: memoryDisk({}, { path: win32 }) }

test.each([
  ['~', '/me'],
  ['  ~/code/ \n', '/me/code'],
  ['"~/my code"', '/me/my code'],
  [" '/srv/my code' ", '/srv/my code'],
  ['“/srv/x”', '/srv/x'],
  ['"apps/web"', '/base/apps/web'],
  ['../up', '/up'],
  ['/srv/my\\ code', '/srv/my code'],
  ['${HOME}/x', '/me/x'],
  ['file:///srv/my%20code/Zo%C3%AB/100%', '/srv/my code/Zoë/100%'],
  ['file://localhost/srv', '/srv'],
  ['~/ends ', '/me/ends '],
  ['"quoted"', '/base/"quoted"'],
  ['$HOME', '/base/$HOME'],
  ['a\\ b', '/base/a\\ b'],
])('%j is %j', (typed, full) => expect(readTypedPath(linux, '/base', typed)).toBe(full))

test.each([
  ['~\\code', 'C:\\me\\code'],
  [' "D:/My Code/" ', 'D:\\My Code'],
  ['%UserProfile%\\.codex', 'C:\\me\\.codex'],
  ['file:///D:/My%20Code', 'D:\\My Code'],
  ['file://server/share/x', '\\\\server\\share\\x'],
  ['\\\\?\\D:\\shop', 'D:\\shop'],
  ['/d/shop', 'd:\\shop'],
])('on Windows, %j is %j', (typed, full) => expect(readTypedPath(windows, undefined, typed)).toBe(full))

test.each([
  [linux, ' ', 'Type a path'],
  [linux, 'work', 'not a full path'],
  [linux, '"/srv/x', 'not closed'],
  [linux, '/a\n/b', 'line break'],
  [linux, '~bob/code', 'does not stand for your home'],
  [linux, '$WORK/x', 'does not fill in $WORK'],
  [linux, 'C:\\code', 'a Windows path'],
  [linux, 'https://example.com/x', 'is an address'],
  [linux, 'file://server/x', 'is an address'],
  [windows, 'D:shop', 'after the drive'],
  [windows, 'D:\\a*', 'cannot hold *'],
])('a refusal names its cause (%#)', (machine, typed, cause) =>
  expect(() => readTypedPath(machine, undefined, typed)).toThrow(cause),
)
