import { describe, expect, test } from 'vitest'
import { requireEditable } from '../../core/projects/editable'
import { FILE, historyWith } from '../history/history.test-helper'
import { freshMachine } from '../platform/entries'
import { ProjectStore } from '../platform/project-store'
import { Refusal } from '../platform/refusal'

test('a link out of the project needs a confirmation, once for each target', async () => {
  const { at, writer, saving, save, read } = historyWith({ [FILE]: { link: '../notes.txt' }, 'home/notes.txt': 'mine' })
  expect((await writer.check(saving(FILE, 'one'))).confirm).toEqual([at('home/notes.txt')])
  await expect(save(FILE, 'one')).rejects.toThrow(Refusal)
  expect(read('home/notes.txt')).toBe('mine')
  await writer.apply(saving(FILE, 'one'), [at('home/notes.txt')])
  await save(FILE, 'two')
  expect(read('home/notes.txt')).toBe('two')
})

test.each([
  ['a file in the repository', 'home/p/a/AGENTS.md', { 'home/p/a/AGENTS.md': { link: '../docs/x.md' } }, false],
  ['a personal file', FILE, { [FILE]: { link: '../.claude/CLAUDE.md' } }, true],
  ['the target of a personal file', 'home/.claude/CLAUDE.md', { 'home/.claude/CLAUDE.md': { link: '../x.md' } }, false],
  [
    'a personal rule’s target',
    'home/.claude/rules/a.md',
    { 'home/.claude/rules/a.md': { link: '../../dots/a.md' } },
    false,
  ],
  [
    'a personal skill’s own checkout',
    'home/.claude/skills/s/run',
    { 'home/.claude/skills/s': { link: '../../p' } },
    false,
  ],
  [
    'home, where home is a repository',
    'home/q/AGENTS.md',
    { home: { git: true }, 'home/q/AGENTS.md': { link: '../.profile' } },
    true,
  ],
  ['its own project, by another name', 'home/q/AGENTS.md', { 'home/q': { link: 'p' } }, false],
  ['an agent’s settings', FILE, { [FILE]: { link: '../.claude/settings.json' } }, true],
  ['another repository', 'home/p/q/AGENTS.md', { 'home/q': { git: true }, 'home/p/q': { link: '../q' } }, true],
  [
    'a folder outside a plain one',
    'home/q/.claude/CLAUDE.md',
    { 'home/r': { dir: true }, 'home/q/.claude': { link: '../r' } },
    true,
  ],
  [
    'home, from a personal skill',
    'home/.claude/skills/s/run',
    { 'home/.claude/skills/s/run': { link: '$ROOT/home/.profile' } },
    true,
  ],
])('whether a link to %s needs a confirmation', async (_, name, files, isNeeded) => {
  const { writer, saving } = historyWith(files)
  expect((await writer.check(saving(name, 'one'))).confirm).toHaveLength(isNeeded ? 1 : 0)
})

test('never writes in `.git`, in its own data or in a read-only project', async () => {
  const { at, writer, saving, save } = historyWith({
    [FILE]: { link: '.git/config' },
    'home/p/GEMINI.md': { link: '$ROOT/data/confirmed.json' },
    'home/q/AGENTS.md': { link: '../p/CLAUDE.md' },
  })
  await expect(writer.apply(saving(FILE, 'one'), [at('home/p/.git/config')])).rejects.toThrow('`.git`')
  await expect(save('home/p/.GIT/AGENTS.md', 'one')).rejects.toThrow('`.git`')
  await expect(save('home/p/GEMINI.md', 'one')).rejects.toThrow('own data')
  const registry = new ProjectStore(at('data'), () => {})
  await registry.add([at('home/p')])
  await registry.update(at('home/p'), { readOnly: true })
  for (const name of ['home/p/CLAUDE.md', 'home/q/AGENTS.md']) {
    await expect(writer.check(saving(name, 'one'))).rejects.toThrow('marked read-only')
  }
})

describe('reach', () => {
  const files = {
    'home/p/CLAUDE.md': '@docs/style.txt @../outside.md',
    'home/p/apps/CLAUDE.md': '@../docs/apps.txt',
    'home/p/GEMINI.md': { link: 'docs/linked.txt' },
    'home/p/opencode.json': '{"instructions": ["docs/named.txt"]}',
    'home/.claude/CLAUDE.md': '@~/mine.md',
    ...Object.fromEntries(
      [
        'p/docs/style.txt',
        'p/docs/apps.txt',
        'p/docs/linked.txt',
        'p/docs/named.txt',
        'p/docs/other.md',
        'p/tool/SKILL.md',
        'outside.md',
        'mine.md',
        'SKILL.md',
      ].map((name) => [`home/${name}`, 'text']),
    ),
  }
  function reached(names, options) {
    const { at, host } = historyWith(files)
    return names.filter((name) => {
      try {
        requireEditable(freshMachine(host()), `${at('home')}/${name}`, options?.(at))
        return true
      } catch (error) {
        expect(error.message).toMatch(/off limits|\.git|plain absolute/)
        return false
      }
    })
  }

  test('takes in guidance, skills and what they name', () => {
    const names = ['q/AGENTS.md', 'p/.cursor/rules/a.mdc', 'p/.claude/skills/new/run.sh', 'p/tool/bin/run', 'mine.md']
    names.push(...['style', 'apps', 'linked', 'named'].map((name) => `p/docs/${name}.txt`))
    expect(reached(names)).toEqual(names)
  })

  test('takes in nothing else, but for a fix or an importer’s folder', () => {
    const names = ['p/docs/other.md', '.profile', 'p/.git/AGENTS.md', 'p/.claude/skills/../../x']
    names.push('p/.gitignore', 'p/opencode.json', '.claude/settings.json', 'outside.md')
    expect(reached(names)).toEqual([])
    expect(reached(names, () => ({ forFix: true }))).toEqual(names.slice(4, 7))
    expect(reached(names, (at) => ({ from: [at('home/p')] }))).toEqual(['outside.md'])
  })
})
