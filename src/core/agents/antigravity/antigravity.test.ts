import { win32 } from 'node:path'
import { describe, expect, test } from 'vitest'
import { previewOf, repository } from '../../preview/preview.test-helper'
import { antigravity } from '.'

function shop(files, options) {
  const entries = Object.entries(files).map(([at, entry]) => [at[0] === '/' ? at : `/home/shop/${at}`, entry])
  return previewOf(antigravity, { ...repository('/home/shop'), ...Object.fromEntries(entries) }, options)
}
const front = (lines, body = 'Text.\n') => `---\n${lines}\n---\n${body}`
const ON = front('trigger: always_on')
const lines = (count) => `${'x'.repeat(99)}\n`.repeat(count)
const modes = ({ sources }) =>
  Object.fromEntries(sources.filter(({ label }) => label !== 'not there').map(({ shown, label }) => [shown, label]))
const applying = ({ sources }) => sources.flatMap(({ shown, fate }) => (fate === 'sent' ? shown : [])).sort()
const warnings = ({ caveats }) => caveats.filter(({ level }) => level === 'warning').map(({ text }) => text)
const saying = (words) => expect.stringContaining(words)

describe('places', () => {
  test('both names apply on the walk and among the personal files, and no text is claimed', () => {
    const read = [
      ...['/home/.gemini/AGENTS.md', '/home/.gemini/GEMINI.md', '/home/.gemini/config/GEMINI.md'],
      ...['.agents/GEMINI.md', 'AGENTS.md', 'GEMINI.md', 'web/.agents/AGENTS.md', 'web/AGENTS.md'],
    ]
    const unread = ['/home/AGENTS.md', '/home/.agents/AGENTS.md', 'CLAUDE.md', 'api/AGENTS.md']
    const files = Object.fromEntries([...read, ...unread].map((at) => [at, front('trigger: manual')]))
    const preview = shop(files, { cwd: '/home/shop/web' })
    expect(preview).toMatchObject({ hasExactText: false, preamble: '', root: { path: '/home/shop' } })
    expect(applying(preview)).toEqual(read.map((at) => at.replace('/home', '~')).sort())
  })

  test('outside a repository only the working folder counts', () => {
    const tree = { '/home/shop/AGENTS.md': 'A', '/home/shop/web/GEMINI.md': 'W' }
    expect(applying(previewOf(antigravity, tree, { cwd: '/home/shop/web' }))).toEqual(['GEMINI.md'])
  })

  test.each(['.agents', '.agent', '_agents', '_agent'])('%s is read', (folder) => {
    const preview = shop({ [`${folder}/rules/a.md`]: ON, [`${folder}/AGENTS.md`]: 'A' })
    expect(applying(preview)).toEqual([`${folder}/AGENTS.md`, `${folder}/rules/a.md`])
    expect(preview.source(`/home/shop/${folder}/rules/a.md`).scope).toBe('project')
    expect(warnings(preview)).toEqual([])
  })

  test('two spellings are both shown, with a warning', () => {
    const preview = shop({ '.agents/rules/a.md': ON, '.agent/rules/b.md': ON })
    expect(applying(preview)).toHaveLength(2)
    expect(warnings(preview)).toEqual([saying('several spellings')])
  })

  test('a rule counts once when two folders are links to one', () => {
    const preview = shop({ '.agents/rules/a.md': ON, '.agent': { link: '.agents' } })
    expect(modes(preview)).toEqual({
      '.agents/rules/a.md': 'always',
      '.agent/rules/a.md': 'same file as .agents/rules/a.md',
    })
    expect(warnings(preview)).toEqual([])
  })

  test('`personal_customization_dir` adds a folder', () => {
    const files = {
      '.gemini/config.json': '{"personal_customization_dir": "people/{user}"}',
      'people/ann/.agents/rules/a.md': ON,
    }
    expect(applying(shop(files, { env: { USER: 'ann' } }))).toEqual(['people/ann/.agents/rules/a.md'])
    expect(applying(shop(files, { env: { USER: 'bob' } }))).toEqual([])
    expect(warnings(shop(files))).toEqual([saying('`USER` is not set')])
  })

  test('personal rules, of which the CLI has a folder of its own', () => {
    const preview = shop({ '/home/.gemini/config/rules/a.md': ON, '/home/.gemini/antigravity-cli/rules/b.md': ON })
    expect(preview.sources.filter(({ fate }) => fate === 'sent').map(({ scope }) => scope)).toEqual([
      'personal',
      'personal',
    ])
    expect(warnings(preview)).toEqual([saying('Only Antigravity’s CLI reads')])
  })

  test('the docs disagree on subfolders', () => {
    const files = { 'api/AGENTS.md': 'A', 'api/.agents/rules/a.md': ON }
    const preview = shop(files, { read: '/home/shop/api/x.ts' })
    expect(modes(preview)).toEqual({ 'api/AGENTS.md': 'perhaps on read', 'api/.agents/rules/a.md': 'perhaps on read' })
    expect(warnings(preview)).toEqual([saying('docs disagree')])
    expect(applying(shop(files))).toEqual([])
  })

  test.each([
    ['win32', 'C:\\shop', 'C:\\me', '\\'],
    ['darwin', '/Users/me/shop', '/Users/me', '/'],
  ])('on %s', (platform, cwd, home, sep) => {
    const tree = {
      ...repository(cwd, platform === 'win32' ? win32 : undefined),
      [[cwd, '.agents', 'rules', 'a.md'].join(sep)]: front('trigger: glob\nglobs: src/**'),
      [[home, '.gemini', 'config', 'rules', 'b.md'].join(sep)]: ON,
    }
    const options = { platform, ignoresCase: true, cwd, home, read: [cwd, 'src', 'a'].join(sep) }
    expect(Object.values(modes(previewOf(antigravity, tree, options)))).toEqual(['on read', 'always'])
  })
})

describe('triggers', () => {
  test.each([
    [ON, 'always'],
    ['\uFEFF---\r\ntrigger: always_on\r\n---\r\nText.', 'always'],
    [front('trigger: glob\nglobs: "*.py, *.tsx"'), 'on read', ['*.py', '*.tsx']],
    [front('trigger: glob\nglob: lib/**'), 'on a match', ['lib/**']],
    [front('trigger: glob'), 'no globs'],
    [front('trigger: glob\nglobs: *.tsx'), 'not valid YAML'],
    [front('trigger: model_decision\ndescription: Use when: testing'), 'by description'],
    [front('trigger: model_decision'), 'no description'],
    [front('trigger: manual'), 'by @name'],
    [front('trigger: alwaysOn'), 'unknown trigger'],
    [front('alwaysApply: true'), 'no trigger'],
    ['No front matter.', 'no trigger'],
    ['', 'empty'],
  ])('%j is %s', (text, label, patterns = undefined) => {
    const preview = shop({ '.agents/rules/r.md': text }, { read: '/home/shop/src/a.tsx' })
    expect(preview.source('/home/shop/.agents/rules/r.md')).toMatchObject({ role: 'rule', label, patterns })
  })

  test('subfolders of `rules` are not searched', () => {
    expect(modes(shop({ '.agents/rules/deep/r.md': ON }))).toEqual({ '.agents/rules/deep/r.md': 'too deep' })
  })
})

describe('includes and limits', () => {
  test('an include applies when its rule does', () => {
    const preview = shop({
      'AGENTS.md': '@[a](docs/a.md) @[me](~/me.md)\n@[gone](gone.md) `@[code](docs/c.md)` @docs/c.md',
      '.agents/rules/r.md': front('trigger: manual', '@[b](../../docs/b.md)'),
      'docs/a.md': '@[c](c.md)',
      'docs/b.md': 'B',
      'docs/c.md': 'C',
      '/home/me.md': 'Me',
    })
    expect(applying(preview)).toEqual(['AGENTS.md', 'docs/a.md', '~/me.md'])
    expect(preview.source('/home/shop/docs/b.md').fate).toBe('listed')
    expect(preview.source('/home/shop/gone.md')).toMatchObject({ fate: 'missing', mention: { line: 2 } })
    expect(warnings(preview)).toEqual([saying('whether those nest'), saying('only made an absolute path')])
  })

  test('the import line is one that it expands', () => {
    const files = { 'GEMINI.md': antigravity.remedies.importLine('my docs/a.md'), 'my docs/a.md': 'A' }
    expect(applying(shop(files))).toContain('my docs/a.md')
  })

  test('a file is cut at 24,000 bytes', () => {
    const agents = (text) => shop({ 'AGENTS.md': text }).source('/home/shop/AGENTS.md')
    expect(agents(lines(240)).fate).toBe('sent')
    expect(agents(lines(250))).toMatchObject({ fate: 'cut', lost: { from: 241, to: 250 } })
    expect(agents(`${'é'.repeat(99)}\n`.repeat(130)).lost).toEqual({ from: 121, to: 130 })
  })

  test('includes count toward the cut, less their front matter', () => {
    const preview = shop({
      'AGENTS.md': `${lines(200)}@[a](a.md)\nEnd.\n@[b](b.md)`,
      'a.md': front('title: A', lines(50)),
      'b.md': 'B',
    })
    expect(preview.source('/home/shop/a.md').lost).toEqual({ from: 44, to: 53 })
    expect(preview.source('/home/shop/AGENTS.md').lost).toEqual({ from: 201, to: 203 })
    expect(preview.source('/home/shop/b.md')).toMatchObject({ fate: 'cut', isDroppedWhole: true })
  })

  test('past 20,000 tokens the largest rules are reduced', () => {
    const rules = (sizes) =>
      shop(
        Object.fromEntries(sizes.map((size) => [`.agents/rules/${size}.md`, front('trigger: always_on', lines(size))])),
      )
    expect(warnings(rules([190, 191, 192, 193]))).toEqual([])
    const preview = rules([230, 200, 201, 202])
    expect(Object.values(modes(preview))).toEqual(['always', 'always', 'always', 'perhaps only named'])
    expect(warnings(preview)).toEqual([saying('20,000 tokens')])
  })
})

describe('lists', () => {
  const TEAM = { 'team/a.md': ON, 'team/b.md': ON, 'team/deep/c.md': ON }
  test.each([
    [{ entries: [{ path: 'team' }] }, ['team/a.md', 'team/b.md']],
    [{ entries: [{ path: 'team/b.md' }] }, ['team/b.md']],
    [{ entries: [{ path: 'team', exclude: ['a.md'] }] }, ['team/b.md']],
    [{ entries: [{ path: 'team', include_only: ['a', 'deep/c.md'] }] }, ['team/a.md', 'team/deep/c.md']],
    [{ entries: [{ path: 'team', include_only: ['*.md'] }] }, []],
    [{ inherits: [{ path: 'base.json', exclude: ['b.md'] }] }, ['team/a.md']],
    [{ entries: [{ path: '../team/a.md' }] }, ['team/a.md'], 'docs disagree'],
    [{ entries: [{ path: '~/shop/team' }] }, [], 'does not expand `~`'],
    [{ entries: 3, inherits: [null, { path: '.agents/rules.json' }] }, []],
  ])('%j', (list, expected, warning = undefined) => {
    const files = {
      ...TEAM,
      'base.json': '{"entries": [{"path": "team"}]}',
      '.agents/rules.json': JSON.stringify(list),
    }
    expect(applying(shop(files))).toEqual(expected)
    expect(warnings(shop(files))).toEqual(warning ? [saying(warning)] : [])
  })

  test('a path starts beside `.agents`, then at the top, and a personal one in its own folder', () => {
    const files = {
      ...TEAM,
      'web/team/a.md': ON,
      'web/.agents/rules.json': '{"entries": [{"path": "team/a.md"}, {"path": "team/b.md"}]}',
      '/home/.gemini/config/rules.json': '{"entries": [{"path": "team"}]}',
      '/home/.gemini/config/team/me.md': ON,
    }
    expect(applying(shop(files, { cwd: '/home/shop/web' }))).toEqual([
      'team/b.md',
      'web/team/a.md',
      '~/.gemini/config/team/me.md',
    ])
  })

  test('an `exclude` at the top hides a rule everywhere', () => {
    const preview = shop({ '.agents/rules.json': '{"exclude": ["me.md"]}', '/home/.gemini/config/rules/me.md': ON })
    expect(modes(preview)).toEqual({ '~/.gemini/config/rules/me.md': 'excluded' })
  })

  test('a list that does not parse is named', () => {
    expect(modes(shop({ '.agents/rules.json': '{' }))).toEqual({ '.agents/rules.json': 'does not parse' })
  })
})

describe('skills', () => {
  const skill = (at, header = 'description: Use when: asked') => ({ [`${at}/SKILL.md`]: front(header) })
  const states = ({ skills, otherSkills }) =>
    Object.fromEntries([...skills, ...otherSkills].map(({ name, state }) => [name, state]))

  test('each file gets a state', () => {
    const preview = shop({
      ...skill('.agents/skills/plain'),
      ...skill('.agents/skills/folder', 'name: named\ndescription: D'),
      ...skill('.agents/skills/bare', 'name: bare'),
      ...skill('.agents/skills/group/deep'),
      ...skill('.agents/skills/hidden'),
      ...skill('.claude/skills/other'),
      ...skill('/home/.agents/skills/shared'),
      ...skill('/home/.gemini/antigravity/skills/old'),
      ...skill('/home/outside/far'),
      ...skill('team/listed'),
      '.agents/skills.json': '{"entries": [{"path": "team"}, {"path": "../outside"}], "exclude": ["hidden"]}',
      '.agents/workflows/ship.md': front('description: Ship'),
    })
    expect(states(preview)).toEqual({
      ...{ plain: 'offered', named: 'offered', old: 'offered', listed: 'offered' },
      ...{ bare: 'rejected', hidden: 'disabled', ship: 'explicit' },
    })
    expect(warnings(preview)).toEqual([saying('outside the project'), saying('Only Antigravity’s IDE')])
  })

  test('of equal names the strongest is kept', () => {
    const order = [
      '/home/.gemini/skills',
      '/home/shop/me/.agents/skills',
      '/home/shop/.agents/skills',
      '/home/.gemini/config/skills',
    ]
    for (const [index, best] of order.entries()) {
      const files = Object.assign({}, ...order.slice(index).map((at) => skill(`${at}/a`)))
      const preview = shop({ ...files, '.gemini/config.json': '{"personal_customization_dir": "me"}' })
      expect(preview.skills.map(({ path }) => path)).toEqual([`${best}/a/SKILL.md`])
      expect(preview.otherSkills.filter(({ reason }) => reason.includes('and wins'))).toHaveLength(3 - index)
    }
  })

  test('which folder of the walk wins is not known', () => {
    const preview = shop({ ...skill('.agents/skills/a'), ...skill('web/.agents/skills/a') }, { cwd: '/home/shop/web' })
    expect(preview.otherSkills).toMatchObject([{ state: 'shadowed', reason: saying('do not say which') }])
  })

  test('a skill counts once when two folders are links to one', () => {
    const preview = shop({ ...skill('.agents/skills/a'), '.agent': { link: '.agents' } })
    expect([...preview.skills, ...preview.otherSkills]).toHaveLength(1)
  })

  test('a long body gets a warning', () => {
    const preview = shop({ '.agents/skills/a/SKILL.md': front('description: D', lines(250)) })
    expect(warnings(preview)).toEqual([saying('24 KB')])
  })

  test('a plugin needs a manifest, and brings rules and skills', () => {
    const preview = shop({
      '.agents/plugins/kit/plugin.json': '{}',
      '.agents/plugins/kit/rules/a.md': ON,
      '.agents/plugins/none/rules/a.md': ON,
      '/home/.gemini/config/plugins/mine/plugin.json': '{}',
      ...skill('/home/.gemini/config/plugins/mine/skills/a'),
    })
    expect(preview.plugins).toMatchObject([
      { name: 'kit', scope: 'project' },
      { name: 'mine', scope: 'personal' },
    ])
    expect(preview.sources.filter(({ fate }) => fate === 'sent')).toMatchObject([{ plugin: 'kit' }])
    expect(preview.skills).toMatchObject([{ name: 'mine:a', plugin: 'mine' }])
  })
})
