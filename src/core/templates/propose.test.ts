import { describe, expect, test } from 'vitest'
import { agents } from '../agents/registry'
import { InputError } from '../base/input-error'
import { placeIn, repository } from '../preview/preview.test-helper'
import { personalFileFor, proposeFiles } from './propose'

const folder = '/home/shop'
const machineOf = (tree = {}) => placeIn({ ...repository(folder), ...tree }).machine
const propose = (wish, tree) => proposeFiles(machineOf(tree), wish)

describe('proposeFiles', () => {
  test('the name that reaches most agents comes first, and the rest get a reason', () => {
    const [best] = propose({ purpose: 'project', agents: ['gemini-cli', 'codex', 'pi'], folder })
    expect(best).toEqual({
      path: '/home/shop/AGENTS.md',
      exists: false,
      readers: ['codex', 'pi'],
      others: [{ agent: 'gemini-cli', reason: expect.stringContaining('GEMINI.md') }],
      sideEffects: [],
    })
  })

  test('a file that hides another ranks below one that does not', () => {
    const found = propose({ purpose: 'project', agents: ['claude-code'], folder }, { '/home/shop/AGENTS.md': 'Old' })
    expect(found[0]).toMatchObject({ path: '/home/shop/AGENTS.md', exists: true, readers: ['claude-code'] })
    expect(found.find(({ path }) => path === '/home/shop/CLAUDE.md').sideEffects).toEqual([
      'It would hide `AGENTS.md` from Claude Code.',
    ])
  })

  test('a local file says what it hides, also from agents that were not wished', () => {
    const found = propose({ purpose: 'local', agents: ['codex'], folder }, { '/home/shop/AGENTS.md': 'Old' })
    expect(found.map(({ path }) => path)).toEqual(['/home/shop/AGENTS.override.md'])
    expect(found[0].sideEffects).toEqual(['It would hide `AGENTS.md` from nimlet, Codex and pi.'])
  })

  test('a file says what it does to guidance in the folders below', () => {
    const wish = { purpose: 'project', agents: ['codex'], folder }
    const [full] = propose(wish, { '/home/shop/web/AGENTS.md': 'x'.repeat(32_760) })
    expect(full.sideEffects).toEqual(['It would push `web/AGENTS.md` past the limit of Codex.'])
    const [hiding] = propose(wish, { '/home/shop/web/CLAUDE.md': 'Web' })
    expect(hiding.sideEffects).toEqual(['It would hide `web/CLAUDE.md` from opencode.'])
  })

  test('a rule gets the ending of each folder', () => {
    const wish = { purpose: 'rule', agents: ['cursor', 'copilot-cli', 'claude-code'], name: 'api.md' }
    const reach = (found) => found.map(({ path, readers }) => [path, readers])
    expect(reach(propose({ ...wish, folder }))).toEqual([
      ['/home/shop/.claude/rules/api.md', ['copilot-cli', 'claude-code']],
      ['/home/shop/.cursor/rules/api.mdc', ['cursor']],
      ['/home/shop/.github/instructions/api.instructions.md', ['copilot-cli']],
    ])
    expect(reach(propose(wish))).toEqual(
      expect.arrayContaining([
        ['/home/.copilot/instructions/api.instructions.md', ['copilot-cli']],
        ['/home/.claude/rules/api.md', ['claude-code']],
      ]),
    )
  })

  test.each(agents)('$id can be given a personal skill', ({ id }) => {
    expect(propose({ purpose: 'skill', agents: [id], name: 'ship' })[0].readers).toEqual([id])
  })

  test('a skill says which one it would shadow', () => {
    const tree = { '/home/shop/.claude/skills/ship/SKILL.md': '---\nname: ship\ndescription: Ships\n---\nGo' }
    const found = propose({ purpose: 'skill', agents: ['copilot-cli'], folder, name: 'ship' }, tree)
    expect(found[0]).toMatchObject({ exists: true, sideEffects: [] })
    expect(found.find(({ path }) => path.includes('.github')).sideEffects).toEqual([
      'It would hide `.claude/skills/ship/SKILL.md` from Copilot CLI and Copilot in VS Code.',
    ])
  })

  test('a place that is blocked is left out, and a blank file is tried with text', () => {
    const tree = {
      '/home/shop/.claude': 'a file',
      '/home/shop/CLAUDE.md': { folder: true },
      '/home/shop/AGENTS.md': '',
    }
    expect(propose({ purpose: 'project', agents: ['claude-code', 'codex'], folder }, tree)).toMatchObject([
      { path: '/home/shop/AGENTS.md', exists: true, readers: expect.arrayContaining(['codex']) },
    ])
  })

  test('Windows paths', () => {
    const { machine } = placeIn({}, { cwd: 'C:\\me\\shop', home: 'C:\\me', platform: 'win32', ignoresCase: true })
    const [best] = proposeFiles(machine, { purpose: 'rule', agents: ['cursor'], folder: 'C:\\me\\shop', name: 'a' })
    expect(best).toMatchObject({ path: 'C:\\me\\shop\\.cursor\\rules\\a.mdc', readers: ['cursor'] })
  })

  test.each([
    [{ purpose: 'skill' }, 'needs a name'],
    [{ purpose: 'skill', name: 'My Skill' }, 'lower-case'],
    [{ purpose: 'skill', name: 'a'.repeat(65) }, 'at most 64'],
    [{ purpose: 'rule', name: '../up' }, 'Start with a letter'],
    [{ purpose: 'rule', name: 'a\nb' }, 'line break'],
    [{ purpose: 'rule', name: 'NUL' }, 'Windows'],
    [{ purpose: 'project' }, 'needs a folder'],
    [{ purpose: 'project', folder: '/gone' }, 'not a folder'],
  ])('%j is refused', (wish, cause) => {
    const attempt = () => propose({ agents: ['codex'], ...wish })
    expect(attempt).toThrow(InputError)
    expect(attempt).toThrow(cause)
  })
})

describe('personalFileFor', () => {
  const fileFor = (ids, tree) => personalFileFor(machineOf(tree), ids)

  test('Shelley: the first of its four paths that exists, else the preferred one', () => {
    const paths = ['.config', '.config/shelley', '.agents', '.shelley'].map((at) => `/home/${at}/AGENTS.md`)
    for (const [at, path] of paths.entries()) {
      const tree = Object.fromEntries(paths.slice(at).map((each) => [each, each]))
      expect(fileFor(['shelley'], tree)).toMatchObject({ path, exists: true, readers: ['shelley'] })
    }
    expect(fileFor(['shelley'])).toMatchObject({ path: paths[1], exists: false, readers: ['shelley'] })
  })

  test.each(agents.filter(({ id }) => id !== 'cursor'))('$id would read the file made for it', ({ id }) => {
    expect(fileFor([id])).toMatchObject({ exists: false, readers: [id] })
  })

  test('no agent, or one without a personal file, gives none', () => {
    expect(fileFor([])).toBeUndefined()
    expect(fileFor(['cursor'])).toBeUndefined()
  })

  test('an extension’s file is not the user’s', () => {
    const tree = {
      '/home/.gemini/extensions/x/gemini-extension.json': '{"name":"x","version":"1.0.0"}',
      '/home/.gemini/extensions/x/GEMINI.md': 'Theirs',
    }
    expect(fileFor(['gemini-cli'], tree).path).toBe('/home/.gemini/GEMINI.md')
  })

  test('a file that exists beats a better one to make, and links count', () => {
    const ids = ['codex', 'claude-code', 'opencode', 'pi']
    expect(fileFor(ids)).toMatchObject({ path: '/home/.claude/CLAUDE.md', readers: ['claude-code', 'opencode'] })
    const tree = { '/home/.codex/AGENTS.md': 'Mine' }
    expect(fileFor(ids, tree)).toMatchObject({ path: '/home/.codex/AGENTS.md', readers: ['codex'] })
    const linked = { ...tree, '/home/.pi/agent/AGENTS.md': { link: '/home/.codex/AGENTS.md' } }
    expect(fileFor(ids, linked).readers).toEqual(['codex', 'pi'])
  })
})
