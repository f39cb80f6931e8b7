import { posix } from 'node:path'
import { describe, expect, test } from 'vitest'
import { Run } from '../../agent-kit/run'
import { runTask } from '../../base/task'
import { findingsIn, LINKED, projectWith, rowsIn, rules, skill, written } from '../../findings/findings.test-helper'
import { provenFixes } from '../../fixes/prove'
import { Explainer } from '../../preview/explainer'
import { placeIn, previewOf, repository } from '../../preview/preview.test-helper'
import { whyFile } from '../../preview/why'
import { installedAgents } from '../installed'
import { cline } from '.'

const SHOP = '/home/shop'
const SETTINGS = '/home/.cline/data/settings/global-settings.json'
const KIT = {
  '/home/.agents/plugins/kit/plugin.json': JSON.stringify({
    $schema: 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json',
    name: 'kit',
  }),
  '/home/.agents/plugins/kit/skills/bake/SKILL.md': skill('bake'),
}
const WINDOWS = { platform: 'win32', cwd: 'C:\\shop', home: 'C:\\Users\\me', ignoresCase: true }

describe('rules', () => {
  test('on Windows they come from Documents and from OneDrive', () => {
    const tree = {
      'C:\\Users\\me\\.agents\\AGENTS.md': 'Mine.',
      'C:\\Users\\me\\Documents\\Cline\\Rules\\a.md': 'Local.',
      'D:\\Drive\\Documents\\Cline\\Rules\\b.md': 'Synced.',
      'C:\\shop\\.cline\\rules\\c.md': 'Ours.',
    }
    const preview = previewOf(cline, tree, { ...WINDOWS, env: { OneDrive: 'D:\\Drive' } })
    expect(preview.preamble).toBe('# Rules\n## a\nLocal.\n\n## b\nSynced.\n\n## c\nOurs.\n\n## Global AGENTS.md\nMine.')
    expect(preview.source('D:\\Drive\\Documents\\Cline\\Rules\\b.md').scope).toBe('personal')
  })

  test('on macOS its places in Documents are listed only where it has been run', () => {
    const listed = (tree) =>
      cline
        .personal(new Run(placeIn(tree, { platform: 'darwin' }), 'Cline'))
        .some(({ path }) => path.includes('Documents'))
    expect([listed({}), listed({ '/home/.cline/data/a.json': '{}' })]).toEqual([false, true])
  })

  test('on macOS a folder may be spelled in another case', () => {
    const options = { platform: 'darwin', home: '/Users/me', cwd: '/Users/me/shop', ignoresCase: true }
    expect(previewOf(cline, { '/Users/me/documents/cline/rules/a.md': 'A.' }, options).preamble).toBe(
      '# Rules\n## a\nA.',
    )
  })

  test('in the home folder a place counts once, where it first comes', () => {
    const tree = {
      '/home/.cline/rules/a.md': 'A.',
      '/home/.agents/skills/s/SKILL.md': 'First.',
      '/home/.cline/skills/t/SKILL.md': 'T.',
    }
    const { preamble, skillListing, otherSkills } = previewOf(cline, tree, { cwd: '/home' })
    expect([preamble, skillListing.text, otherSkills]).toEqual(['# Rules\n## a\nA.', 'Available skills: t, s.', []])
  })

  test('a clash within one folder has a warning', () => {
    const { caveats } = previewOf(cline, {
      [`${SHOP}/.clinerules/a.md`]: 'One.',
      [`${SHOP}/.clinerules/a.txt`]: 'Two.',
    })
    expect(caveats).toContainEqual({ level: 'warning', text: expect.stringContaining('file system’s order') })
  })

  test('front matter that is too long for Foreword is not said to be dropped', () => {
    const preview = previewOf(cline, { [`${SHOP}/AGENTS.md`]: `---\na: ${'b'.repeat(70_000)}\n---\nText.` })
    expect(preview.caveats).toContainEqual({ level: 'warning', text: expect.stringContaining('may still try') })
  })
})

test.each([
  ['AGENTS.md', 'only from the folder where it starts', { cwd: `${SHOP}/web` }],
  ['.clinerules/a.md', 'only from the folder where it starts', { cwd: `${SHOP}/web` }],
  ['.cline/rules/a.md', 'only from the folder where it starts', { cwd: `${SHOP}/web` }],
  ['.clinerules/docs/a.md', 'only the files directly in'],
  ['.clinerules/a.rst', 'only `.md`, `.markdown` and `.txt`'],
  ['.cursorrules', 'old engine'],
  ['.cline/team/rules.md', 'managed.json'],
  ['.clinerules/workflows/Ship It.md', 'starts with `/ship-it`'],
  ['web/.clinerules/workflows/a.md', 'workflows only from', { cwd: `${SHOP}/web` }],
  ['../.cline/rules/a.md', '`CLINE_DIR` moves', { env: { CLINE_DIR: '/home/moved' } }],
])('%s is not sent: %s', (name, words, options = {}) => {
  const at = posix.join(SHOP, name)
  const place = placeIn({ ...repository(SHOP), [at]: 'Knead it well.\n' }, options)
  expect(whyFile(new Explainer(place, [cline]), at)).toMatchObject([{ reason: expect.stringContaining(words) }])
})

describe('skills', () => {
  // The tags round a skill named `a` take 78 characters.
  test.each([
    [7922, undefined],
    [7923, expect.stringContaining('8,001 characters')],
  ])('a body of %i characters', (length, reason) => {
    const [offered] = previewOf(cline, { [`${SHOP}/.cline/skills/a/SKILL.md`]: 'x'.repeat(length) }).skills
    expect(offered.reason).toEqual(reason)
  })

  test('the last workflow of a name wins, and a skill hides one', () => {
    const { prompts, otherSkills } = previewOf(cline, {
      [`${SHOP}/.clinerules/workflows/ship.md`]: 'First.',
      '/home/Documents/Cline/Workflows/ship.md': 'Second.',
      '/home/.cline/workflows/ship.md': 'Third.',
      [`${SHOP}/.cline/workflows/other.txt`]: '---\nname: Ship\n---\nFourth $ARGUMENTS\n',
      [`${SHOP}/.cline/workflows/bake.md`]: 'Hidden.',
      [`${SHOP}/.cline/workflows/off.md`]: '---\nenabled: false\n---\nOff.',
      [`${SHOP}/.cline/team/managed.json`]: '{}',
      [`${SHOP}/.cline/team/workflows/Go Live.md`]: 'Managed.',
      [`${SHOP}/.cline/skills/bake/SKILL.md`]: 'Steps.',
    })
    expect(prompts.map(({ name, body }) => `${name} ${body}`)).toEqual(['ship Fourth $ARGUMENTS', 'go-live Managed.'])
    expect(otherSkills.map(({ name, state }) => `${name} ${state}`).sort()).toEqual([
      'bake shadowed',
      'off disabled',
      ...Array(3).fill('ship shadowed'),
    ])
  })

  test.each([
    [false, {}, 'append'],
    [true, { [SETTINGS]: '{"disabledAgentPlugins":["kit"]}' }, 'remove'],
  ])('an agent plugin is switched in the settings: %s', (isOn, settings, action) => {
    const run = new Run(placeIn({ ...KIT, ...settings }), cline.name)
    const [plugin] = cline.plugins(run)
    const edit = { path: SETTINGS, format: 'json', keys: ['disabledAgentPlugins'], action, value: 'kit' }
    expect(cline.remedies.switchPlugin(run, plugin, isOn)).toEqual(edit)
    expect(cline.remedies.switchPlugin(run, plugin, !isOn)).toBeUndefined()
  })

  test('a code plugin is named as a program', () => {
    const run = new Run(placeIn({ '/home/.cline/plugins/bell.ts': '' }), cline.name)
    expect(cline.extras(run)).toMatchObject([{ kind: 'code', name: 'bell.ts', scope: 'personal', state: 'runs' }])
  })
})

describe('findings', () => {
  const rule = (yaml) => ({ ...LINKED, '.clinerules/rye.md': `---\n${yaml}\n---\n${rules('rye')}` })

  test('a sound project has none, for any agent', () => {
    const files = {
      ...rule('paths: ["**/*"]'),
      '.clinerules/plain.txt': rules('salt'),
      '.clinerules/off.md': `---\ndisabled: true\n---\n${rules('oats')}`,
      '.clinerules/hooks/notes.md': rules('hooks'),
      '.clinerules/workflows/ship.md': rules('shipping'),
      '.clinerules/skills/bake/SKILL.md': skill('bake'),
      '.clinerules/skills/bake/ovens.md': rules('ovens'),
      '.cline/team/managed.json': '{}',
      '.cline/team/rules.md': rules('the team'),
      'web/AGENTS.md': rules('the web'),
    }
    expect(rowsIn(files, 'cline,codex,pi')).toEqual([])
  })

  test.each(['paths: [src/**]', 'paths: []', 'globs: src/*.ts', 'alwaysApply: false'])('`%s` does nothing', (yaml) => {
    expect(findingsIn(rule(yaml), 'cline')).toMatchObject([
      { id: 'no-effect', line: 2, message: expect.stringContaining('always sent') },
    ])
  })

  test('a rule that bad YAML drops is reported, and quotes bring it back', () => {
    const { findings, machine, target } = projectWith(rule('description: Use when: baking'), 'cline')
    expect(findings()).toMatchObject([{ id: 'no-effect', line: 2, cause: 'yaml' }])
    const { writes } = runTask(provenFixes(machine, target, () => true, ['files']))
    expect(written(writes)['.clinerules/rye.md']).toContain('Use when: baking')
    expect(findings(writes)).toEqual([])
  })

  test('a skill that loses to one that is off is not said to be replaced by it', () => {
    const off = '---\ndisabled: true\n---\nOff.'
    const files = { ...LINKED, '.cline/skills/bake/SKILL.md': skill('bake'), '~/.cline/skills/bake/SKILL.md': off }
    expect(rowsIn(files, 'cline')).toEqual([])
  })

  test('of two rules in subfolders that belong at one path, the fix loses neither', () => {
    const files = { ...LINKED, '.clinerules/a/x.md': rules('rye'), '.clinerules/b/x.md': rules('oats') }
    const { machine, target } = projectWith(files, 'cline')
    const { writes } = runTask(provenFixes(machine, target, () => true, ['files']))
    expect(Object.values({ ...files, ...written(writes) })).toEqual(
      expect.arrayContaining([rules('rye'), rules('oats')]),
    )
  })

  test('a personal rule that replaces the project’s is reported, unless it is there to switch that off', () => {
    const withOwn = (text) => rowsIn({ ...rule('tag: a'), '~/.cline/rules/Rye.md': text }, 'cline')
    expect(withOwn(rules('wheat'))).toEqual(['warning hidden-by .clinerules/rye.md:1 cline'])
    expect(withOwn('---\ndisabled: true\n---\nOff.')).toEqual([])
  })
})

test.each([
  ['/home/.config/Code/User/globalStorage/saoudrizwan.claude-dev', {}],
  ['/home/Library/Application Support/Code/User/globalStorage/saoudrizwan.claude-dev', { platform: 'darwin' }],
  ['C:\\Users\\me\\AppData\\Roaming\\Code\\User\\globalStorage\\saoudrizwan.claude-dev', WINDOWS],
])('the extension is found at %s', (folder, options) => {
  expect(installedAgents(placeIn({ [folder]: { folder: true } }, options).machine).cline).toBe(folder)
})
