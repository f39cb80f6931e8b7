import { expect, test } from 'vitest'
import { sizeOf } from './measured'

const item = (kind, name, state = 'runs') => ({ kind, name, state })
const size = (kind, name, tokens) => ({ kind, name, tokens, characters: 4 * tokens })

test('a size is given only to the one item that can have caused it', () => {
  const items = [
    item('hook', 'Start'),
    item('hook', 'Start'),
    item('mcp-server', 'db'),
    item('mcp-server', 'db', 'shadowed'),
    item('hook', 'db'),
  ]
  const sizes = [size('hook', 'Start', 30), size('mcp-server', 'db', 7)]
  expect(items.map((each) => sizeOf(each, items, sizes)?.tokens ?? '-').join(' ')).toBe('- - 7 - -')
})
