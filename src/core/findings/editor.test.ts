// An agent inside an editor, whose settings file is shared with everything else there.
import { expect, test } from 'vitest'
import { runTask } from '../base/task'
import { settingWrite } from '../changes/setting-edit'
import { safeToShow } from '../changes/private-values'
import { textFile } from '../disk/contents'
import { findingsIn, LINKED, projectWith, rowsIn, rules, skill, THREE, TOKEN, TOP } from './findings.test-helper'
import { settingEdits } from './offers'
import { auditOf } from './target'

const ID = 'copilot-vscode'
const RULE = '.github/instructions/a.instructions.md'
const SETTINGS = '.vscode/settings.json'
const BASE = { ...LINKED, 'src/a.ts': '' }
const rule = (lines) => `---\n${lines}\n---\n${rules('types')}`
const said = (files) => findingsIn({ ...BASE, ...files }, ID).map(({ id, line, message }) => `${id}:${line} ${message}`)

const SOUND = {
  '.github/copilot-instructions.md': `${rules('Copilot')}See [style](../docs/style.md).\n`,
  'docs/style.md': rules('style'),
  [RULE]: rule('description: Types.\napplyTo: **/*.ts'),
  '.github/instructions/b.instructions.md': `---\ndescription: For releases.\n---\n${rules('releases')}`,
  '.github/prompts/go.prompt.md': 'Go.\n',
  '.github/agents/plan.agent.md': skill('plan'),
  '.github/skills/ship/SKILL.md': skill('ship'),
  'web/AGENTS.md': rules('the web'),
  'api/.vscode/settings.json': '{}',
}

test.each([
  '// Ours.\n{ "editor.tabSize": 2, "chat.useAgentsMdFile": true, "chat.agentSkillsLocations": { "tools": true }, }',
  '{ "chat.includeReferencedInstructions": true, "chat.useNestedAgentsMdFiles": true }',
])('a sound project has no findings, with settings %#', (settings) => {
  expect(said({ ...SOUND, [SETTINGS]: settings })).toEqual([])
})

test('the editor’s files change nothing for those who use other agents', () => {
  const files = {
    ...BASE,
    [SETTINGS]: '{ broken',
    'api/.vscode/settings.json': '{ "chat.useAgentMdFile": false }',
    '.github/prompts/go.prompt.md': `Use ${TOKEN}.\n`,
    '.github/prompts/triage.md': 'For a workflow.\n',
  }
  const { machine, target } = projectWith(files, THREE)
  const { index } = runTask(auditOf(machine, target))
  expect(rowsIn(files, THREE)).toEqual([])
  expect(index.folders).toEqual([TOP])
  expect(index.forOthers.flatMap(({ kind, path }) => (kind === 'command' ? path : []))).toEqual([
    `${TOP}/.github/prompts/go.prompt.md`,
  ])
})

test.each([
  [{ [RULE]: rule('applyTo:\n  - "**/*.ts"') }, /^no-effect:2 `applyTo` .* as a list, so no file triggers/],
  [{ [RULE]: rule('applyTo: {src,lib}/**') }, /^no-effect:2 `applyTo` .* when it starts with `\{`/],
  [{ [RULE]: rule('applyTo: "*.ts", "*.js"') }, /^no-effect:2 `applyTo` .* after its first pair of quotes/],
  [{ [RULE]: `\uFEFF${rule('applyTo: "**"')}` }, /^no-effect:2 `applyTo` .* after a byte-order mark/],
  [{ [RULE]: `\n${rule('applyTo: "**"')}` }, /^no-effect:3 .* sees no front matter/],
  [{ [RULE]: rule('paths: "*.ts"') }, /^no-effect:2 `paths` means nothing/],
  [{ [RULE]: rule('paths: ["*.ts"]') }, /^no-effect:2 `paths` .* in this folder/],
  [{ [RULE]: rule('paths: "**"') }, /^no-effect:2 `paths` .* in this folder/],
  [{ [RULE]: rules('types') }, /^no-effect:1 .* only the path of this rule/],
  [{ [RULE]: rule('applyTo: ./src/**') }, /^never-arrives:2 .* to match `src\/a.ts`/],
  [{ '.claude/rules/a.md': rule('applyTo: "*.ts"') }, /^no-effect:2 `applyTo` .* not limited/],
  [{ '.github/instructions/a.md': rule('applyTo: "**"') }, /^misplaced/],
  [{ '.vscode/copilot-instructions.md': rules('Copilot') }, /^misplaced/],
  [{ '.github/skills/a/SKILL.md': `\uFEFF${skill('a')}` }, /^skill-rejected/],
  [{ [SETTINGS]: '{\n"chat.useAgentMdFile": false }' }, /^no-effect:2 `chat.useAgentMdFile` means nothing/],
  [{ [SETTINGS]: '{ "chat.agentSkillsLocations": {\n"*/skills": true } }' }, /^no-effect:2 An entry of/],
])('mistake %# has one finding', (files, finding) => {
  expect(said(files)).toEqual([expect.stringMatching(finding)])
})

test('a switch is turned on in the file that decides, and its comments stay', () => {
  const text = '{\n  // Ours.\n  "chat.useAgentsMdFile": false,\n  "deploy.login": "me",\n}\n'
  const { findings, machine, target, place } = projectWith({ 'AGENTS.md': rules('the shop'), [SETTINGS]: text }, ID)
  const [finding] = findings()
  expect(finding.fixes.map(({ means }) => means)).toEqual(['project-setting'])
  const write = settingWrite(place.files, ...settingEdits(runTask(auditOf(machine, target)), finding, 'project'))
  expect(Buffer.from(write.after.bytes).toString()).toBe(text.replace('false', 'true'))
  expect(findings([write])).toEqual([])
})

test.each([`${TOP}/${SETTINGS}`, 'C:\\Users\\me\\AppData\\Roaming\\Code\\User\\settings.json'])(
  'only the agent’s own values are shown of %s',
  (at) => {
    const text =
      '// The password is private.\n' +
      JSON.stringify({
        'chat.instructionsFilesLocations': { 'docs/rules': true },
        'http.proxyAuthorization': 'private',
        'terminal.integrated.env.linux': { A: 'private' },
        'sql.connections': [{ login: 'private' }],
        sqltools: { connections: [{ pass: 'private' }] },
        '[python]': { 'a.b': 'private' },
        launch: { configurations: [{ url: 'private' }] },
      })
    const shown = Buffer.from(safeToShow(at, textFile(text)).bytes).toString()
    expect(shown).toContain('docs/rules')
    expect(shown).not.toContain('private')
  },
)
