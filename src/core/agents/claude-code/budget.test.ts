import { expect, test } from 'vitest'
import { previewOf } from '../../preview/preview.test-helper'
import { claudeCode } from '.'

// With `init` and `security-review` reduced to their names, and with all of them whole.
const BUILT_IN_LEAST = 6314
const BUILT_IN_WHOLE = 6448

function listingOf(descriptions, { settings = {}, state = {}, env } = {}) {
  const skills = Object.entries(descriptions).map(([name, description]) => [
    `/home/.claude/skills/${name}/SKILL.md`,
    `---\ndescription: ${description}\n---\n`,
  ])
  const tree = {
    ...Object.fromEntries(skills),
    '/home/.claude/settings.json': JSON.stringify(settings),
    '/home/.claude.json': JSON.stringify(state),
  }
  const preview = previewOf(claudeCode, tree, { env })
  return { ...preview.skillListing, skills: preview.skills, caveats: preview.caveats }
}

/** A budget that leaves this much for descriptions, once each of `count` one-letter skills has its name in. */
const roomFor = (count, room) => ({ SLASH_COMMAND_TOOL_CHAR_BUDGET: String(BUILT_IN_LEAST + count * 4 + room) })

test.each([
  [{}, {}, 30_000],
  [{ model: 'haiku' }, {}, 30_000],
  [{ model: 'claude-opus-4-7' }, {}, 30_000],
  [{ model: 'claude-opus-4-8-20261001' }, {}, 30_000],
  [{ model: 'claude-sonnet-4-5-20250929' }, {}, 8000],
  [{ model: 'claude-haiku-4-5' }, {}, 8000],
  [{ model: 'claude-opus-4-6[1m]' }, {}, 40_000],
  [{ model: 'opus' }, { ANTHROPIC_MODEL: 'claude-opus-4-6' }, 8000],
  [{ env: { ANTHROPIC_MODEL: 'opus' } }, { ANTHROPIC_MODEL: 'claude-opus-4-6' }, 30_000],
  [{}, { CLAUDE_CODE_DISABLE_1M_CONTEXT: '1' }, 6000],
  [{ skillListingBudgetFraction: 0.02 }, {}, 60_000],
  [{}, { SLASH_COMMAND_TOOL_CHAR_BUDGET: '0' }, 30_000],
  [{ skillListingBudgetFraction: 0.02 }, { SLASH_COMMAND_TOOL_CHAR_BUDGET: '9000' }, 9000],
])('the settings %j and the variables %j give a budget of %i', (settings, env, max) => {
  const { budget, caveats } = listingOf({}, { settings, env })
  expect(budget.max).toBe(max)
  expect(caveats.filter(({ level }) => level === 'warning')).toEqual([])
})

test('the budget of a model that was not observed is labelled as a guess', () => {
  const { caveats } = listingOf({}, { settings: { model: 'claude-opus-4-1' } })
  expect(caveats.map(({ text }) => text).join()).toContain('`claude-opus-4-1` was not observed')
})

test.each([
  [{}, {}, BUILT_IN_WHOLE],
  [{}, { skillOverrides: { loop: 'off' } }, BUILT_IN_WHOLE - 345],
  [{ loop: 'x' }, {}, BUILT_IN_WHOLE - 344 + '- loop: x'.length],
  [{}, { disableBundledSkills: true }, 275],
  [{ a: '日本😀<' }, {}, BUILT_IN_WHOLE + '\n- a: &lt;'.length + 6],
])('the skills %j with the settings %j take %i columns', (descriptions, settings, used) => {
  expect(listingOf(descriptions, { settings }).budget.used).toBe(used)
})

test('a description that does not fit is passed over, and a later one that fits exactly is kept', () => {
  const descriptions = { a: 'one', b: 'far too long', c: 'two' }
  const { text, skills } = listingOf(descriptions, { env: roomFor(3, 10) })
  expect(text).toBe('- a: one\n- b\n- c: two')
  expect(skills[1]).toMatchObject({ listed: 'name-only', description: '' })
  expect(listingOf(descriptions, { env: roomFor(3, 9) }).text).toBe('- a: one\n- b\n- c')
})

test('use decides which description is kept, and it fades with the weeks', () => {
  const weeksAgo = (weeks) => Date.now() - weeks * 7 * 24 * 60 * 60 * 1000
  const textAfter = (weeks) => {
    const skillUsage = {
      b: { usageCount: 3, lastUsedAt: weeksAgo(0) },
      c: { usageCount: 8, lastUsedAt: weeksAgo(weeks) },
    }
    return listingOf({ a: 'one', b: 'two', c: 'six' }, { env: roomFor(3, 5), state: { skillUsage } }).text
  }
  expect([textAfter(1), textAfter(2)]).toEqual(['- a\n- b\n- c: six', '- a\n- b: two\n- c'])
})

test('a long description is marked as cut', () => {
  const { skills } = listingOf({ a: 'one two' }, { settings: { skillListingMaxDescChars: 4 } })
  expect(skills).toMatchObject([{ entry: '- a: one…', listed: 'cut' }])
})
