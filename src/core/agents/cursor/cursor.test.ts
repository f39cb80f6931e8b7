import { win32 } from 'node:path'
import { describe, expect, test } from 'vitest'
import { previewOf, repository } from '../../preview/preview.test-helper'
import { cursor } from '.'

function shop(files, options) {
  const entries = Object.entries(files).map(([at, entry]) => [at[0] === '/' ? at : `/home/shop/${at}`, entry])
  return previewOf(cursor, { ...repository('/home/shop'), ...Object.fromEntries(entries) }, options)
}
const front = (lines) => `---\n${lines}\n---\nText.\n`
const modes = ({ sources }) => Object.fromEntries(sources.map(({ shown, fate, label }) => [shown, `${fate}: ${label}`]))
const warnings = ({ caveats }) => caveats.filter(({ level }) => level === 'warning').map(({ text }) => text)

describe('guidance', () => {
  test('files get a mode, and no text is claimed', () => {
    const files = {
      '/home/.cursor/rules/me.mdc': front('alwaysApply: true'),
      'AGENTS.md': 'A',
      'CLAUDE.md': 'A',
      'GEMINI.md': 'G',
      '.cursorrules': 'Old',
      '.cursor/rules/notes.md': 'N',
      'web/AGENTS.md': 'W',
      'web/CLAUDE.md': 'C',
      'api/AGENTS.md': 'P',
      'api/.cursor/rules/a.mdc': front('alwaysApply: true'),
      'docs/AGENTS.md': 'D',
    }
    const preview = shop(files, { cwd: '/home/shop/web', read: '/home/shop/api/x.ts' })
    expect(preview).toMatchObject({ evidence: 'docs', preamble: '', onRead: '', root: { path: '/home/shop' } })
    expect(modes(preview)).toEqual({
      '~/.cursor/rules/me.mdc': 'sent: always',
      'AGENTS.md': 'sent: always',
      'CLAUDE.md': 'duplicate: copy of AGENTS.md',
      'GEMINI.md': 'not-read: name not read',
      '.cursorrules': 'sent: always (legacy)',
      '.cursor/rules/notes.md': 'not-read: wrong ending',
      'web/AGENTS.md': 'sent: in this folder',
      'web/CLAUDE.md': 'not-read: not at the top',
      'api/AGENTS.md': 'on-read: on read',
      'api/.cursor/rules/a.mdc': 'on-read: on read',
    })
  })

  test.each([
    [front('globs: *.py\nalwaysApply: true'), 'always', undefined, 0],
    ['\uFEFF---\r\nalwaysApply: true\r\n---\r\nText.', 'always', undefined, 0],
    [front('globs: *.tsx'), 'on read', ['*.tsx'], 0],
    [front('globs: lib/**/*.{ts,tsx},*.py'), 'on a match', ['lib/**/*.{ts,tsx}', '*.py'], 0],
    [front('globs: *.py, src/**'), 'on read', ['*.py', 'src/**'], 1],
    [front('globs: "*.py,*.tsx"'), 'on read', ['*.py', '*.tsx'], 1],
    [front('globs: ["*.py", "*.go"]'), 'on a match', ['*.py', '*.go'], 1],
    [front('globs:\n  - "**/*.tsx"\n  - *.go'), 'on read', ['**/*.tsx', '*.go'], 1],
    [front('description: Use when: testing\nglobs:\nalwaysApply: false'), 'by description', undefined, 0],
    [front('description:\nglobs: []'), 'by @name', undefined, 0],
    [front('alwaysApply: "true"'), 'by @name', undefined, 1],
    ['No front matter.', 'by @name', undefined, 0],
    ['', 'empty', undefined, 0],
  ])('%j is %s', (text, label, patterns, doubts) => {
    const preview = shop({ '.cursor/rules/deep/r.mdc': text }, { read: '/home/shop/src/a.tsx' })
    expect(preview.source('/home/shop/.cursor/rules/deep/r.mdc')).toMatchObject({ role: 'rule', label, patterns })
    expect(warnings(preview)).toHaveLength(doubts)
  })

  test('what the docs leave open is a warning', () => {
    const files = {
      'AGENTS.md': { link: '.cursorrules' },
      '.cursorrules': 'Old',
      '.cursor/rules/a.mdc': 'A',
      'web/.cursor/rules/b.mdc': front('globs: src/*.ts'),
    }
    expect(warnings(shop(files, { read: '/home/shop/web/src/a.ts' }))).toEqual([
      expect.stringContaining('is a link'),
      expect.stringContaining('whether `.cursorrules` is still read'),
      expect.stringContaining('only if its patterns start from `web`'),
    ])
  })

  test('a rule counts once when two folders are links to one', () => {
    const files = {
      '.cursor/rules/a.mdc': front('alwaysApply: true'),
      '/home/.cursor/rules': { link: '../shop/.cursor/rules' },
    }
    expect(shop(files).sources.map(({ fate }) => fate)).toEqual(['sent', 'duplicate'])
  })

  test('Windows paths on a disk that ignores case', () => {
    const tree = {
      ...repository('C:\\shop', win32),
      'C:\\shop\\agents.md': 'A',
      'C:\\shop\\.cursor\\rules\\a.mdc': front('globs: src/**'),
    }
    const options = { platform: 'win32', ignoresCase: true, cwd: 'C:\\shop', home: 'C:\\me', read: 'C:\\shop\\src\\a' }
    expect(modes(previewOf(cursor, tree, options))).toEqual({
      'AGENTS.md': 'sent: always',
      '.cursor\\rules\\a.mdc': 'on-read: on read',
    })
  })
})

describe('skills', () => {
  const skill = (at, more = '') => ({
    [`${at}/SKILL.md`]: front(`name: ${at.split('/').at(-1)}\ndescription: Use when: asked${more}`),
  })
  const states = ({ skills, otherSkills }) =>
    Object.fromEntries([...skills, ...otherSkills].map(({ name, state }) => [name, state]))

  test('each file gets a state, and there is no listing', () => {
    const files = {
      ...skill('.codex/skills/group/deep'),
      ...skill('/home/.claude/skills/mine'),
      ...skill('web/.cursor/skills/nested'),
      ...skill('web/.claude/skills/unseen'),
      ...skill('.cursor/skills/.old'),
      ...skill('.cursor/skills/Upper'),
      ...skill('.cursor/skills/manual', '\ndisable-model-invocation: true'),
      '.cursor/skills/folder/SKILL.md': front('name: other\ndescription: D'),
    }
    const preview = shop(files, { cwd: '/home/shop/web' })
    expect(states(preview)).toEqual({
      deep: 'offered',
      mine: 'offered',
      nested: 'offered',
      '.old': 'skipped',
      Upper: 'rejected',
      manual: 'explicit',
      folder: 'rejected',
    })
    expect(preview.skills[0].description).toBe('Use when: asked')
    expect(preview.skills[0].entry).toBeUndefined()
    expect(preview.skillListing.text).toBe('')
  })

  test('`paths` holds a skill back until a file matches', () => {
    const files = skill('.agents/skills/py', '\npaths:\n  - "**/*.py"')
    expect(states(shop(files))).toEqual({ py: 'skipped' })
    expect(states(shop(files, { read: '/home/shop/a.py' }))).toEqual({ py: 'offered' })
  })

  test('a skill counts once when two folders are links to one', () => {
    const preview = shop({ ...skill('.agents/skills/a'), '.claude/skills': { link: '../.agents/skills' } })
    expect(preview.skills.map(({ path }) => path)).toEqual(['/home/shop/.agents/skills/a/SKILL.md'])
    expect(warnings(preview)).toEqual([])
  })

  test('equal names are both offered, with a warning', () => {
    const preview = shop({ ...skill('.agents/skills/a'), ...skill('/home/.cursor/skills/a') })
    expect(preview.skills).toHaveLength(2)
    expect(warnings(preview)).toEqual([expect.stringContaining('Several skills go by `a`')])
  })
})
