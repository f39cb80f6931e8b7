// Each agent's readers of front matter, mentions and settings. `previewOf` checks that every preview is sound.
import fc from 'fast-check'
import { stringify } from 'smol-toml'
import { expect, test } from 'vitest'
import { damaged, glob, markdown, misshapen, runs, withFrontMatter, yaml } from '../formats/fuzz.test-helper'
import { previewOf, repository } from '../preview/preview.test-helper'
import { agents } from './registry'

const SHOP = '/home/shop'
const SKILL = '---\nname: tidy\ndescription: Tidy up.\n---\nSteps.\n'
const view = (agent, tree) => previewOf(agent, { ...repository(SHOP), ...tree }, { read: `${SHOP}/src/a.ts` })
const each = (paths, content) => Object.fromEntries(paths.map((at) => [at, content]))

const skillsOf = ({ names }) => names.skills.slice(0, 2).map((folder) => `${SHOP}/${folder}/tidy/SKILL.md`)
const guidanceOf = ({ names }) => [`${SHOP}/${names.files[0]}`, `${SHOP}/src/${names.files[0]}`, `${SHOP}/more.md`]

test.each(agents)('$id takes any guidance, rule, skill and command', (agent) => {
  const { rules = [], commands = [] } = agent.names
  const headed = [
    ...skillsOf(agent),
    ...rules.map(({ folder, ending }) => `${SHOP}/${folder}/rule${ending}`),
    ...commands.map((folder) => `${SHOP}/${folder}/go.md`),
  ]
  const trees = fc.record({
    ...each(guidanceOf(agent), fc.oneof(markdown, withFrontMatter)),
    ...each(headed, withFrontMatter),
    [`${SHOP}/.agents/skills/tidy/agents/openai.yaml`]: yaml.map((text) => `${text}allow_implicit_invocation: no`),
    [`${SHOP}/.gitignore`]: glob,
    '/home/.nimlet/trust.json': fc.constant(JSON.stringify({ projects: { [SHOP]: true } })),
  })
  const reached = { sources: 0, skills: 0 }
  fc.assert(
    fc.property(trees, (tree) => {
      const { sources, skills, otherSkills } = view(agent, tree)
      for (const { name } of [...skills, ...otherSkills]) expect(name).toBeTypeOf('string')
      reached.sources += sources.filter(({ fate }) => fate === 'sent').length
      reached.skills += skills.length
    }),
    runs(150),
  )
  expect(Math.min(reached.sources, reached.skills)).toBeGreaterThan(10)
})

/** Sound settings files, by agent and by path from the home folder. */
const SETTINGS = {
  'claude-code': {
    '.claude/settings.json': {
      claudeMdExcludes: ['**/src/*.md'],
      autoMemoryEnabled: true,
      autoMemoryDirectory: '~/memory',
      skillOverrides: { tidy: 'off' },
      pluginConfigs: { 'agents-md@builtin': { options: { instructionFiles: 'claude-md-and-agents-md' } } },
    },
    '.claude.json': { projects: { [SHOP]: { hasClaudeMdExternalIncludesApproved: true } } },
  },
  codex: {
    '.codex/config.toml': {
      project_doc_max_bytes: 9,
      project_doc_fallback_filenames: ['more.md'],
      project_root_markers: ['.git'],
      projects: { [SHOP]: { trust_level: 'trusted' } },
      skills: { include_instructions: true, config: [{ name: 'tidy', enabled: false }, { path: '~/a' }] },
    },
    'shop/.codex/config.toml': { project_doc_max_bytes: 20 },
    'shop/.codex-plugin/plugin.json': { name: 'kit' },
  },
  'gemini-cli': {
    '.gemini/settings.json': {
      context: { fileName: ['more.md'], memoryBoundaryMarkers: ['.git'], includeDirectories: ['src'] },
      security: { folderTrust: { enabled: true } },
      skills: { enabled: true, disabled: ['tidy'] },
    },
    'shop/.gemini/settings.json': { context: { importFormat: 'flat' } },
    '.gemini/trustedFolders.json': { [SHOP]: 'TRUST_FOLDER' },
    '.gemini/projects.json': { projects: { [SHOP]: 'shop' } },
    '.gemini/extensions/kit/gemini-extension.json': { name: 'kit', version: '1', contextFileName: 'a.md' },
    '.gemini/extensions/extension-enablement.json': { kit: { overrides: ['!/home/*'] } },
  },
  opencode: {
    '.config/opencode/opencode.json': { instructions: ['{file:~/outside.md}', '{env:constructor}'] },
    'shop/opencode.jsonc': {
      instructions: ['**/*.md', '~/outside.md'],
      skills: { paths: ['src'], urls: ['a'] },
      permission: { skill: { 't*': 'deny' } },
      default_agent: 'plan',
      agent: { plan: { permission: { skill: 'allow' } } },
    },
  },
  'copilot-cli': { '.copilot/settings.json': { skillDirectories: ['src'], disabledSkills: ['tidy'] } },
  'copilot-vscode': {
    '.config/Code/User/settings.json': {
      'chat.useNestedAgentsMdFiles': true,
      'chat.agentSkillsLocations': { '~/shop': true, '.agents/skills': false },
    },
    'shop/.vscode/settings.json': {
      'chat.instructionsFilesLocations': { '**/src': true },
      'github.copilot.chat.codeGeneration.instructions': [{ file: 'more.md' }, { text: 'Be brief.' }],
    },
  },
  pi: {
    '.pi/agent/settings.json': { defaultProjectTrust: 'always', skills: ['~/shop', '!t*', '+tidy', '-tidy'] },
    '.pi/agent/trust.json': { [SHOP]: true },
    'shop/.pi/settings.json': { skills: ['../src', '*.md', '!t*'] },
  },
  cline: {
    '.cline/data/settings/global-settings.json': { disabledTools: ['skills'], disabledAgentPlugins: ['kit'] },
    '.agents/plugins/kit/plugin.json': { $schema: 'a', name: 'kit' },
    'shop/.cline/plugins/kit/package.json': { cline: { plugins: [{ paths: ['a.js'] }] } },
    'shop/.cline/team/managed.json': {},
  },
  nimlet: { '.nimlet/trust.json': { projects: { [SHOP]: true } } },
  raunen: { '.config/raunen/skills.json': { tidy: { description: 'Tidy up.', prompt: 'Steps.' } } },
}

// TOML has no null, and its top is always a table.
const asToml = (value) => stringify(JSON.parse(JSON.stringify({ ...value }, (_, inner) => inner ?? false)))

test.each(agents.filter(({ id }) => id in SETTINGS))('$id takes any settings', (agent) => {
  const files = Object.entries(SETTINGS[agent.id]).map(([name, sound]) => [
    `/home/${name}`,
    damaged(misshapen(sound).map(name.endsWith('.toml') ? asToml : (value) => JSON.stringify(value))),
  ])
  const rest = {
    ...each(guidanceOf(agent), 'Be brief. @~/outside.md\n'),
    ...each(skillsOf(agent), SKILL),
    '/home/outside.md': 'Outside.\n',
  }
  const outcomes = new Set()
  fc.assert(
    fc.property(fc.record(Object.fromEntries(files)), (settings) => {
      const { preamble, skills, otherSkills } = view(agent, { ...rest, ...settings })
      outcomes.add(JSON.stringify([preamble, skills, otherSkills]))
    }),
    runs(200),
  )
  expect(outcomes.size).toBeGreaterThan(1)
})
