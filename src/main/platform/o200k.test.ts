import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { countTokens as countWithLibrary } from 'gpt-tokenizer/encoding/o200k_base'
import ranks from 'gpt-tokenizer/bpeRanks/o200k_base'
import { expect, test } from 'vitest'
import { countTokens } from './o200k'

const expected = (text) => countWithLibrary(text, { disallowedSpecial: new Set() })

test('prose, tables and code count as they do in gpt-tokenizer', () => {
  for (const file of ['README.md', 'docs/architecture.md', 'package-lock.json', import.meta.filename]) {
    const text = `${readFileSync(file, 'utf8')}<|endoftext|>`
    expect(countTokens(text)).toBe(expected(text))
  }
})

test('so does any text, also with lone surrogates, and any run of tokens', () => {
  const words = ranks.filter((token) => typeof token === 'string')
  const token = fc.nat(words.length - 1).map((rank) => words[rank])
  const unit = fc.oneof(token, fc.string({ unit: 'binary' }), fc.constantFrom('\ud83d', '\ufeff', '\r\n', words.at(-1)))
  fc.assert(
    fc.property(fc.string({ unit }), (text) => countTokens(text) === expected(text)),
    { numRuns: 3000 },
  )
})
