import { expect, test } from 'vitest'
import { formatProblems, isValidName, readSkillFile } from './skill-file'

test('a skill reads the same with any line ends, and with a byte-order mark', () => {
  const clean = '---\nname: tidy\ndescription: Tidy up.\n---\nSteps.\n'
  for (const text of [clean, `\uFEFF${clean}`, clean.replaceAll('\n', '\r\n'), clean.replaceAll('\n', '\r')]) {
    expect(readSkillFile(text)).toMatchObject({ fields: { name: 'tidy', description: 'Tidy up.' }, body: 'Steps.\n' })
  }
})

test('a name may have lower-case letters and digits of any script, composed or not', () => {
  expect(
    ['résumé', 're\u0301sume\u0301', '技能', 'мой-навык-2', 'é'.repeat(64)].filter((name) => !isValidName(name)),
  ).toEqual([])
  expect(
    ['Résumé', 'НАВЫК', 'a--b', '-a', 'a_b', 'a b', '', '../a', 'a／b', 'é'.repeat(65)].filter(isValidName),
  ).toEqual([])
  const file = readSkillFile('---\nname: résumé\ndescription: Write one.\n---\n')
  expect(formatProblems(file, 'résumé'.normalize('NFD'))).toEqual([])
})
