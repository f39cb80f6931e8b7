import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { expect, test } from 'vitest'
import { loadTokenCounter } from './tokens'

const count = await loadTokenCounter()
const rules = (lines, end) =>
  Array.from({ length: lines }, (_, line) => `- Rule ${line * 7919}: internationalization comes first.${end}`).join('')

test.each(['\n', '\r\n', '\n\n  ', '\n/', ' '])('chunks add no tokens of their own, with %j between rules', (end) => {
  const texts = ['', 'a ', 'Be brief. ', 'Always run the tests. '].map((start) => start + rules(1000, end))
  expect(texts.map(count)).toEqual(texts.map((text) => countTokens(text)))
})

test('in a text that is sampled, added words still add tokens', () => {
  const text = rules(20_000, '\n')
  const counts = Array.from({ length: 8 }, (_, words) => count('Be brief. '.repeat(words) + text))
  expect(counts).toEqual([...new Set(counts)].sort((a, b) => a - b))
  expect(counts[0] / countTokens(text)).toBeCloseTo(1, 1)
})

test('one long word is counted, and no text has no tokens', () => {
  expect([count('a'.repeat(81_920)), count('')]).toEqual([20 * countTokens('a'.repeat(4096)), 0])
})
