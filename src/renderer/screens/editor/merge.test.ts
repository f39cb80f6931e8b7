import { expect, test } from 'vitest'
import { combine } from './merge'

test('both sides’ changes are kept, also where they changed the same line', () => {
  expect(combine('top\na\nmine\n', 'a\nb\n', 'a\ntheirs\n')).toBe('top\na\nmine\ntheirs\n')
})
