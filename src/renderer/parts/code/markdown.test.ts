import { markdownLanguage } from '@codemirror/lang-markdown'
import { TreeFragment } from '@lezer/common'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { quickMarkdown } from './markdown'

const { parser } = quickMarkdown().language

function afterTyping(text, at, typed) {
  const change = { fromA: at, toA: at, fromB: at, toB: at + typed.length }
  const fragments = TreeFragment.applyChanges(TreeFragment.addTree(parser.parse(text)), [change])
  const next = text.slice(0, at) + typed + text.slice(at)
  const parse = parser.startParse(next, fragments)
  for (let steps = 1; ; steps++) {
    const tree = parse.advance()
    if (tree) return { next, tree, steps }
  }
}

function nodesOf(tree) {
  const nodes = []
  tree.iterate({ enter: ({ name, from, to }) => void nodes.push(`${name} ${from} ${to}`) })
  return nodes.join('\n')
}

test('a keystroke at the end of a long list parses few of its items again', () => {
  const text = '- Run the `tests` now.\n'.repeat(4000)
  expect(afterTyping(text, text.length - 5, 'a').steps).toBeLessThan(100)
})

test('a long paragraph is parsed in pieces', () => {
  const pieces = parser.parse('Run the `tests` now.\n'.repeat(4000)).topNode.getChildren('Paragraph')
  expect(Math.max(...pieces.map(({ from, to }) => to - from))).toBeLessThan(4100)
})

test('an edit far from a blank line gives the tree of a fresh parse', () => {
  const line = fc.constantFrom('- an *item*', '  - inner', '1. first', '# Title', 'words', '> quote', 'a | b', '---')
  const typed = fc.constantFrom('a', '\n', '\n\n', '- ', '  ', '\n===\n', '\n```\n', '\n-|-\n')
  fc.assert(
    fc.property(fc.array(line, { minLength: 12 }), fc.nat(60), typed, (lines, back, insert) => {
      const text = `${'- Run the `tests` now.\n'.repeat(200)}${lines.join('\n')}\n`
      const { next, tree } = afterTyping(text, text.length - back, insert)
      expect(nodesOf(tree)).toBe(nodesOf(markdownLanguage.parser.parse(next)))
    }),
    { numRuns: 60 },
  )
})
