import { expect, test } from 'vitest'
import { gitConfigValue } from './git-config'

test.each([
  ['[Core]\r\n\texcludesFile = ~/a ; note\r\n', '~/a'],
  ['[core] excludesfile = "a #b"', 'a #b'],
  ['[core]\nexcludesfile = a\nexcludesfile = C:\\\\b', 'C:\\b'],
  ['[core]\n# excludesfile = a\n[user]\nexcludesfile = b', undefined],
])('%j', (text, value) => expect(gitConfigValue(text, 'core', 'excludesfile')).toBe(value))
