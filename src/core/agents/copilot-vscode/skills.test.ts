import { expect, test } from 'vitest'
import { statesOf } from '../../preview/extras.test-helper'
import { previewOf } from '../../preview/preview.test-helper'
import { copilotVscode } from '.'

const SHOP = '/home/shop'
const PROMPTS = '/home/.config/Code/User/prompts'

const headed = (lines) => `---\n${lines}\n---\nSteps.\n`
const skill = (folder, lines = 'description: Does it.') => ({ [`${folder}/SKILL.md`]: headed(lines) })
const view = (tree, settings = {}) =>
  previewOf(copilotVscode, { ...tree, [`${SHOP}/.vscode/settings.json`]: JSON.stringify(settings) })

test('an entry is escaped, and named after its folder', () => {
  const { skillListing } = view(skill(`${SHOP}/.github/skills/.A b`, 'description: <i>a</i> & "b" < c'))
  expect(skillListing.text).toBe(
    `<skill>\n<name>.A b</name>\n<description>a &amp; "b" &lt; c</description>\n<file>${SHOP}/.github/skills/.A b/SKILL.md</file>\n</skill>`,
  )
})

test('a skill with no description still hides a later one', () => {
  const { skills, otherSkills } = view({
    ...skill(`${SHOP}/.agents/skills/a`, 'name: a'),
    ...skill('/home/.claude/skills/a'),
    ...skill('/home/.claude/skills/b', 'description: B.\ndisable-model-invocation: "true"'),
  })
  expect([skills, otherSkills.map(({ state }) => state)]).toEqual([[], ['rejected', 'shadowed', 'explicit']])
})

test('a setting turns all off, and adds no absolute folder', () => {
  const tree = { ...skill(`${SHOP}/.agents/skills/a`), ...skill('/team/b') }
  expect(view(tree, { 'chat.useAgentSkills': false }).otherSkills).toMatchObject([{ state: 'disabled' }])
  expect(view(tree, { 'chat.agentSkillsLocations': { '/team': true } }).skills).toMatchObject([{ name: 'a' }])
})

test('there is a budget only with the skill tool', () => {
  const long = Array.from({ length: 16 }, (_, at) =>
    skill(`${SHOP}/.agents/skills/s${at}`, `description: ${'x'.repeat(1000)}`),
  )
  const named = (settings) => view(Object.assign({}, ...long), settings).skills.filter(({ listed }) => listed).length
  expect([named({}), named({ 'github.copilot.chat.skillTool.enabled': true })]).toEqual([0, 3])
})

test('prompts and custom agents share the profile’s folder', () => {
  const preview = view(
    {
      [`${PROMPTS}/mine.prompt.md`]: headed('description: Mine.'),
      [`${PROMPTS}/helper.agent.md`]: 'No front matter.',
      [`${PROMPTS}/notes.md`]: 'Neither.',
      [`${SHOP}/.github/prompts/go.prompt.md`]: 'Go.',
      [`${SHOP}/.github/agents/a.md`]: headed('name: Planner\ndescription: Plans.'),
      [`${SHOP}/.github/agents/manual.agent.md`]: headed('disable-model-invocation: true'),
      [`${SHOP}/.github/chatmodes/old.chatmode.md`]: headed('description: Old.'),
      [`${SHOP}/.claude/agents/off.md`]: headed('description: Off.'),
    },
    { 'chat.agentFilesLocations': { '.claude/agents': false } },
  )
  expect(preview.preamble).toBe('')
  expect(preview.prompts.map(({ name, body }) => `${name} ${body}`)).toEqual(['mine Steps.\n', 'go Go.'])
  expect(statesOf(preview, 'sub-agent').sort()).toEqual([
    'Planner offered',
    'helper offered',
    'manual explicit',
    'off disabled',
  ])
})
