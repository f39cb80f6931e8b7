import { expect, test } from 'vitest'
import { readSkillFile } from './skill-file'

test('a skill reads the same with any line ends, and with a byte-order mark', () => {
  const clean = '---\nname: tidy\ndescription: Tidy up.\n---\nSteps.\n'
  for (const text of [clean, `\uFEFF${clean}`, clean.replaceAll('\n', '\r\n'), clean.replaceAll('\n', '\r')]) {
    expect(readSkillFile(text)).toMatchObject({ fields: { name: 'tidy', description: 'Tidy up.' }, body: 'Steps.\n' })
  }
})
