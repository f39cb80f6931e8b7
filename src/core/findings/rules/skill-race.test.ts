import { expect, test } from 'vitest'
import { skillsIn } from '../../use-cases/skills'
import { findingsIn, projectWith, skill, TOP } from '../findings.test-helper'

const [ONE, TWO] = ['~/.claude/skills/bake/SKILL.md', '~/.agents/skills/bake/SKILL.md']
const RIVALS = { [ONE]: skill('bake', 'Bake.', 'Use rye.\n'), [TWO]: skill('bake', 'Bake.', 'Use spelt.\n') }

const verdictsOn = (files) =>
  skillsIn(projectWith(files, 'opencode').machine, { cwd: TOP, agents: ['opencode'] }).entries.map(
    ({ agents }) => agents.opencode,
  )

test('check names no winner of a race', () => {
  expect(findingsIn(RIVALS, 'opencode', { isPersonal: true })).toMatchObject([
    {
      id: 'skill-shadowed',
      cause: 'race',
      message: `opencode takes the skill \`bake\` from either \`${ONE}\` or \`${TWO}\`, which differ. Which one varies from start to start.`,
    },
  ])
})

test('the catalog says so of both files', () => {
  const varies = { isRace: true, reason: expect.stringContaining('varies from start to start') }
  expect(verdictsOn(RIVALS)).toMatchObject([varies, varies])
})

test('two paths to one file are no race', () => {
  const files = { [TWO]: RIVALS[TWO], '~/.claude/skills/bake': { link: '../../.agents/skills/bake' } }
  expect(verdictsOn(files)).toMatchObject([{ state: 'offered', isRace: undefined, reason: undefined }])
})
