import { expect, test } from 'vitest'
import { findingsIn, projectWith, rowsIn, rules } from '../findings/findings.test-helper'
import { fillTemplate } from '../templates/fill'

const GUIDE = { 'AGENTS.md': rules('the shop') }
const rule = (header, body = rules('ovens')) => `---\n${header}\n---\n${body}`
const ON = rule('trigger: always_on')

test.each([
  [{ '.agents/rules/a.md': ON, '_agent/rules/b.md': rule('trigger: manual', rules('tills')) }, []],
  [
    { '.agents/rules/README.md': rules('this folder'), 'GEMINI.md': 'Be brief.\n<!-- Ask Ann about the ovens. -->\n' },
    [],
  ],
  [{ '.agents/rules/a.md': rules('ovens'), 'GEMINI.md': '@[a](.agents/rules/a.md)' }, []],
  [{ 'GEMINI.md': GUIDE['AGENTS.md'] }, []],
  [{ 'GEMINI.md': { link: 'AGENTS.md' }, 'api/AGENTS.md': rules('the API') }, []],
  [{ '.agents/rules/a.md': rules('ovens') }, ['warning no-effect .agents/rules/a.md:1']],
  [{ '_agents/rules/a.md': rule('trigger: alwaysOn') }, ['warning no-effect _agents/rules/a.md:1']],
  [{ '.antigravity/rules/a.md': ON }, ['warning misplaced .antigravity/rules/a.md:1']],
  [{ '.agents/rules/a.mdc': ON }, ['warning misplaced .agents/rules/a.mdc:1']],
  [{ '.agents/rule/a.md': ON }, ['warning misplaced .agents/rule/a.md:1']],
  [{ '.agents/rules.json': '{"inherit": []}' }, ['warning no-effect .agents/rules.json:1']],
  [{ 'GEMINI.md': 'See:\n@[gone](gone.md)\n' }, ['warning broken-import GEMINI.md:2']],
])('%j', (files, rows) => {
  expect(rowsIn({ ...GUIDE, ...files }, 'antigravity')).toEqual(rows.map((row) => `${row} antigravity`))
})

test('a rule that waits for the model loses only its end', () => {
  const long = rule('trigger: model_decision\ndescription: Ovens', rules('ovens', 1100))
  const [cut] = findingsIn({ ...GUIDE, '.agents/rules/a.md': long }, 'antigravity')
  expect(cut.message).toMatch(/Lost: lines 1,0\d\d to 1,104/)
})

test('`~/.gemini/AGENTS.md` is a slip for Gemini CLI, unless the user has Antigravity', () => {
  const files = { '~/.gemini/AGENTS.md': rules('me'), '~/.gemini/GEMINI.md': rules('you') }
  const rowsWith = (more) => rowsIn({ ...files, ...more }, 'gemini-cli', { isPersonal: true })
  expect(rowsWith({})).toEqual(['warning misplaced ~/.gemini/AGENTS.md:1 gemini-cli'])
  expect(rowsWith({ '~/.gemini/antigravity': { folder: true } })).toEqual([])
})

test('a new scoped rule has the trigger that it needs', () => {
  const { place } = projectWith({}, 'antigravity')
  const { text } = fillTemplate({ body: '[[field scope]]' }, place.files, '/home/shop/.agents/rules/a.md')
  expect(text).toBe('trigger: glob\nglobs: ""')
})

test('Gemini CLI’s files and Antigravity’s own records are not misplaced, but a rule beside them is', () => {
  const names = [
    'commands/a.md',
    'agents/a.md',
    'system.md',
    'extensions/kit/GEMINI.md',
    'antigravity/brain/1/task.md',
    'rules/a.md',
  ]
  const files = Object.fromEntries(names.map((name) => [`~/.gemini/${name}`, rule('trigger: always_on', rules(name))]))
  expect(rowsIn(files, 'antigravity', { isPersonal: true })).toEqual([
    'warning misplaced ~/.gemini/rules/a.md:1 antigravity',
  ])
})
