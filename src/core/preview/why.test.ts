import { expect, test } from 'vitest'
import { selectAgents } from '../agents/select'
import { PLUGIN, pluginWith, under } from '../plugin.test-helper'
import { Explainer } from './explainer'
import { matrixOf } from './matrix'
import { placeIn, repository } from './preview.test-helper'
import { whyFile, whyText } from './why'

const explainerOf = (tree) =>
  new Explainer(
    placeIn({ ...repository('/home/shop'), ...tree }),
    selectAgents(['shelley', 'nimlet', 'luxe', 'raunen']),
  )
const labels = (answers) => answers.map(({ label }) => label)
const arrivals = (answers) => answers.map(({ arrives }) => arrives)

test('a sentence is found however the file was saved and the sentence was pasted', () => {
  const explainer = explainerOf({
    '/home/shop/AGENTS.md': '\uFEFF# Rules\r\n\r\nNever **edit**\r\n`db/gen\u200berated`.\r\n',
  })
  const answers = whyText(explainer, 'never edit db/generated.')
  expect(arrivals(answers)).toEqual([true, true, true, true])
  expect(answers[0]).toMatchObject({ shown: 'AGENTS.md', line: 3 })
})

test('a sentence past a limit is lost to some, while the start of the same file arrives for all', () => {
  const explainer = explainerOf({ '/home/shop/AGENTS.md': `First rule.\n${'filler\n'.repeat(5000)}Last rule.\n` })
  expect(labels(whyText(explainer, 'Last rule.'))).toEqual(['sent', 'sent', 'cut off', 'cut off'])
  expect(arrivals(whyText(explainer, 'First rule.'))).toEqual([true, true, true, true])
})

test('a sentence in a comment does not reach the agent that removes comments, also through a copy', () => {
  const text = 'Rules.\n\n<!-- secret plan -->\n'
  const explainer = explainerOf({ '/home/shop/AGENTS.md': text, '/home/.agents/AGENTS.md': text })
  expect(labels(whyText(explainer, 'secret plan'))).toEqual(['sent', 'sent', 'in a comment', 'sent'])
})

test('a nested file is listed, loaded on read, or never seen', () => {
  const explainer = explainerOf({ '/home/shop/web/AGENTS.md': 'Use tokens.' })
  const expected = ['listed only', 'on read', 'on read', 'in a subfolder']
  expect(labels(whyFile(explainer, '/home/shop/web/AGENTS.md'))).toEqual(expected)
  expect(labels(whyText(explainer, 'use tokens'))).toEqual(expected)
  expect(labels(Object.values(matrixOf(explainer).rows[0].cells))).toEqual(expected)
})

test('another agent’s personal file is explained with the agent’s own', () => {
  const [, nimlet] = whyFile(explainerOf({ '/home/.agents/AGENTS.md': 'a' }), '/home/.agents/AGENTS.md')
  expect(nimlet.reason).toContain('~/.nimlet/AGENTS.md')
})

test('a skill’s text arrives only on demand', () => {
  const explainer = explainerOf({
    '/home/shop/.agents/skills/ship/SKILL.md': '---\nname: ship\ndescription: d\n---\nTag it first.',
  })
  expect(labels(whyText(explainer, 'tag it first'))).toEqual([
    'skill not offered',
    'skill not offered',
    'skill, on demand',
    'skill, on demand',
  ])
})

test('when nothing is found, a file that is not UTF-8 is named as a possible cause', () => {
  const [answer] = whyText(
    explainerOf({ '/home/shop/AGENTS.md': Buffer.from('\uFEFFBe brief.', 'utf16le') }),
    'Be brief',
  )
  expect(answer.reason).toMatch(/AGENTS\.md.*not saved as UTF-8/)
})

test('an empty or overlong question is refused', () => {
  expect(() => whyText(explainerOf({}), ' ** ')).toThrow('Give a file')
  expect(() => whyText(explainerOf({}), 'a'.repeat(2001))).toThrow('2,000 characters')
})

test('a copy of a plugin that is not in use is named as one, and a settings file as settings', () => {
  const old = '/home/.claude/plugins/cache/shop/kit/0.9.0'
  const unused = under(old, { 'skills/ship/SKILL.md': 'Old.', 'agents/scout.md': 'Old.' })
  const tree = { ...repository('/home/shop'), ...under('/home', pluginWith('/home', {})), ...unused }
  const explainer = new Explainer(placeIn(tree), selectAgents(['claude-code']))
  for (const path of Object.keys(unused)) {
    const [{ label, reason }] = whyFile(explainer, path)
    expect(label).toBe('in no plugin in use')
    expect(reason).toContain(`takes \`kit@shop\` from \`~/${PLUGIN}\``)
  }
  expect(whyFile(explainer, '/home/.claude/settings.json')[0].label).toBe('settings')
})

test('sub-agents, styles and a plugin’s files are explained, by file and by text', () => {
  const tree = under('/home', {
    ...pluginWith('/home', {
      'skills/ship/SKILL.md': '---\ndescription: Ships a release.\n---\nTag it first.',
      'README.md': 'About the kit.',
    }),
    'shop/.claude/agents/scout.md': '---\nname: scout\ndescription: Finds things.\n---\nLook everywhere.',
    'shop/.claude/agents/draft.md': 'Not ready.',
    'shop/.claude/output-styles/terse.md': '---\ndescription: For hurried days.\n---\nUse few words.',
    'shop/.claude/output-styles/florid.md': 'Use many words.',
    'shop/.claude/settings.json': '{ "outputStyle": "terse", "language": "Welsh" }',
  })
  const explainer = new Explainer(placeIn({ ...repository('/home/shop'), ...tree }), selectAgents(['claude-code']))
  const expected = {
    'ships a release': 'sent',
    'tag it first': 'skill, on demand',
    'finds things': 'sent',
    'look everywhere': 'sub-agent, on demand',
    'not ready': 'sub-agent not offered',
    'use few words': 'sent',
    'for hurried days': 'in front matter',
    'use many words': 'output style not used',
    welsh: 'sent',
  }
  const answers = Object.keys(expected).map((text) => [text, whyText(explainer, text)[0].label])
  expect(Object.fromEntries(answers)).toEqual(expected)
  expect(whyFile(explainer, `/home/${PLUGIN}/skills/ship/SKILL.md`)[0].reason).toContain('of the plugin `kit`')
  expect(labels(whyFile(explainer, `/home/${PLUGIN}/README.md`))).toEqual(['in a plugin'])
  expect(labels(whyFile(explainer, '/home/shop/.claude/settings.json'))).toEqual(['settings'])
})

test('with CLAUDE.md linked to AGENTS.md on two levels, each agent is told by the name that it reads', () => {
  const tree = {
    ...repository('/home/shop'),
    '/home/shop/AGENTS.md': 'Top rule.',
    '/home/shop/api/AGENTS.md': 'Own rule.',
  }
  for (const folder of ['/home/shop', '/home/shop/api']) tree[`${folder}/CLAUDE.md`] = { link: 'AGENTS.md' }
  const explainer = new Explainer(placeIn(tree, { cwd: '/home/shop/api' }), selectAgents(['claude-code', 'codex']))
  expect(whyText(explainer, 'Own rule').map(({ shown }) => shown)).toEqual(['api/CLAUDE.md', 'api/AGENTS.md'])
  expect(whyFile(explainer, '/home/shop/AGENTS.md')[0]).toMatchObject({ arrives: true, other: '/home/shop/CLAUDE.md' })
})
