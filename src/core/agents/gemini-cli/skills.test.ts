import { expect, test } from 'vitest'
import { previewOf } from '../../preview/preview.test-helper'
import { geminiCli } from '.'

const FOLDER = '/home/shop/.gemini/skills'
const SKILL = '---\nname: a\ndescription: Does <a>\n---\n'
const skillIn = (contents) => previewOf(geminiCli, { [`${FOLDER}/a/SKILL.md`]: contents })

test('the listing escapes nothing', () => {
  expect(skillIn(SKILL).skillListing.text).toBe(
    `<available_skills>\n  <skill>\n    <name>a</name>\n    <description>Does <a></description>\n    <location>${FOLDER}/a/SKILL.md</location>\n  </skill>\n</available_skills>`,
  )
})

test.each([
  ['name: a\ndescription: 2024-01-01 # c', '2024-01-01 # c'],
  ['name : a\ndescription : b: c\nsome words: d\nkey : e', 'b: c some words: d'],
  ['name: a\ndescription: b: c\nmetadata:\n  description: d', 'd'],
  ['Name: a\ndescription: >-\n  b\n  key: c\n# d\n  e', 'b key: c'],
])('%j is read line by line', (frontMatter, description) => {
  expect(skillIn(`---\n${frontMatter}\n---\n`).skills).toMatchObject([{ name: 'a', description }])
})

test('big-endian UTF-16 and UTF-32 are decoded', () => {
  const marked = `\uFEFF${SKILL}`
  const utf32 = new Uint8Array(Uint32Array.from(marked, (letter) => letter.charCodeAt(0)).buffer)
  for (const bytes of [Buffer.from(marked, 'utf16le').swap16(), utf32, Buffer.from(utf32).swap32()]) {
    expect(skillIn(bytes).skills).toMatchObject([{ description: 'Does <a>' }])
  }
})

test('each skill that is left out has its reason', () => {
  const names = ['.dot/SKILL.md', 'a/SKILL.md', 'b/SKILL.md', 'group/c/SKILL.md', 'lower/skill.md']
  const { otherSkills, caveats } = previewOf(geminiCli, {
    ...Object.fromEntries(names.map((name) => [`${FOLDER}/${name}`, SKILL])),
    '/home/.gemini/settings.json': '{"skills": {"enabled": false}}',
  })
  const reasons = ['dot', 'same name', '`skills.enabled`', 'one folder down', 'spelled exactly']
  expect(otherSkills.map(({ reason }) => reason)).toEqual(reasons.map((words) => expect.stringContaining(words)))
  expect(caveats.map(({ text }) => text).join()).toContain('are named `a`')
})

test('an untrusted skill shadows no personal one', () => {
  const tree = { [`${FOLDER}/a/SKILL.md`]: SKILL, '/home/.agents/skills/a/SKILL.md': SKILL }
  const { skills, otherSkills } = previewOf(geminiCli, tree, { env: { GEMINI_CLI_TRUST_WORKSPACE: 'false' } })
  expect(skills).toMatchObject([{ path: '/home/.agents/skills/a/SKILL.md' }])
  expect(otherSkills).toMatchObject([{ state: 'untrusted' }])
})
