import fc from 'fast-check'
import { expect, test } from 'vitest'
import { runs, withFrontMatter } from '../formats/fuzz.test-helper'
import { formatProblems, readSkillFile } from './skill-file'

test('any skill file is read, alike with a byte-order mark and CRLF, and its problems are sentences', () => {
  const plain = withFrontMatter.map((text) => text.replace(/[\r\uFEFF]/g, ''))
  fc.assert(
    fc.property(withFrontMatter, plain, (text, clean) => {
      for (const problem of formatProblems(readSkillFile(text), 'tidy')) expect(problem).toMatch(/\.$/)
      expect(readSkillFile(`\uFEFF${clean.replaceAll('\n', '\r\n')}`)).toEqual(readSkillFile(clean))
      expect(clean.endsWith(readSkillFile(clean).body)).toBe(true)
    }),
    runs(500),
  )
})
