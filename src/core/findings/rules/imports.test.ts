import { describe, expect, test } from 'vitest'
import { runTask } from '../../base/task'
import { provenFixes } from '../../fixes/prove'
import { ALL, findingsIn, LINKED, projectWith, rules, rowsIn, short, written } from '../findings.test-helper'

const OVEN = { 'notes/oven.md': 'Heat it first.\n' }
const PERSONAL = { isPersonal: true }

const said = (files, ids, options) =>
  findingsIn(files, ids, options).map(
    ({ severity, path, line, message }) => `${severity} ${short(path)}:${line} ${message}`,
  )

function fixed(files, ids, options) {
  const { machine, target, findings } = projectWith(files, ids, options)
  const { left, writes } = runTask(provenFixes(machine, target, ({ id }) => id === 'broken-import', ['files']))
  expect(left).toEqual([])
  expect(findings(writes).filter(({ id }) => id === 'broken-import')).toEqual([])
  return written(writes)
}

describe('an import that is never expanded', () => {
  test.each(['Bake daily.', '# Bakery'])('is the one finding about a file that starts “%s”', (start) => {
    const files = { ...OVEN, 'AGENTS.md': `${start}\n\n@notes/oven.md\n` }
    expect(said(files, 'claude-code,codex,opencode,pi')).toEqual([
      'warning AGENTS.md:3 Codex, opencode and pi do not expand `@notes/oven.md`, so only those words arrive.',
    ])
  })

  test('is found and inlined in a personal file', () => {
    const files = { '~/.codex/AGENTS.md': '@KIT.md\n', '~/.codex/KIT.md': 'Use the kit.\n' }
    expect(fixed(files, 'codex', PERSONAL)).toEqual({ '~/.codex/AGENTS.md': 'Use the kit.\n' })
  })

  test.each([
    ['copilot-cli', { 'GEMINI.md': 'Bake.\n@notes/oven.md\n', ...OVEN }],
    ['gemini-cli', { 'GEMINI.md': 'Bake.\n@~/oven.md\n', '~/oven.md': 'Heat.' }],
  ])('is found where %s, which has imports, takes none', (id, files) => {
    expect(findingsIn(files, id)).toMatchObject([{ cause: 'unexpanded', line: 2 }])
  })

  test.each(['Oven: @notes/oven.md', '@notes/oven.md @notes/oven.md', '- @notes/oven.md'])(
    'is a warning in “%s”',
    (line) => {
      expect(rowsIn({ ...OVEN, 'AGENTS.md': `Bake.\n${line}\n` }, 'pi')).toEqual([
        'warning broken-import AGENTS.md:2 pi',
      ])
    },
  )

  test('is one row however often it is written, and its text comes once', () => {
    const files = { ...OVEN, 'AGENTS.md': 'Bake.\n\n@notes/oven.md\n\nAgain, see @notes/oven.md\n' }
    expect(rowsIn(files, 'pi')).toEqual(['warning broken-import AGENTS.md:3 pi'])
    expect(fixed(files, 'pi')).toEqual({ 'AGENTS.md': 'Bake.\n\nHeat it first.\n\nAgain, see `notes/oven.md`\n' })
  })

  test('is a note in a sentence, and its text then follows the paragraph', () => {
    const files = { ...OVEN, 'AGENTS.md': 'See @notes/oven.md, and\nthen bake.\n\nSweep.\n' }
    expect(rowsIn(files, 'pi')).toEqual(['note broken-import AGENTS.md:1 pi'])
    expect(fixed(files, 'pi')).toEqual({
      'AGENTS.md': 'See `notes/oven.md`, and\nthen bake.\n\nHeat it first.\n\nSweep.\n',
    })
  })

  test('is inlined with its own imports, each once, and keeps line ends and links', () => {
    const files = {
      'AGENTS.md': '\uFEFFBake.\r\n@notes/a.md\r\n- @notes/b.md\r\nSweep.\r\n',
      'notes/a.md': '---\ntitle: A\n---\nSee [b](b.md), for $& too.\n\n@c.md\n',
      'notes/b.md': 'Knead.\n',
      'notes/c.md': 'Rest.\n@a.md\n@b.md\n',
    }
    const text = '\uFEFFBake.\n\nSee [b](notes/b.md), for $& too.\n\nRest.\n\nKnead.\n\nSweep.\n'
    expect(fixed(files, 'codex')).toEqual({ 'AGENTS.md': text.replaceAll('\n', '\r\n') })
  })

  test.each([
    ['@~/mine.md', { '~/mine.md': 'Mine.' }],
    ['@mine.md', { 'mine.md': 'Mine.', '.gitignore': 'mine.md' }],
    ['@.env', { '.env': 'A=b' }],
  ])('offers no fix that would copy %s into the project', (line, files) => {
    expect(findingsIn({ ...files, 'AGENTS.md': `Bake.\n${line}\n` }, 'codex')).toMatchObject([
      { cause: 'unexpanded', fixes: [] },
    ])
  })

  test('is quiet for code, people, and text that comes anyway', () => {
    const files = {
      ...OVEN,
      'AGENTS.md': `${rules('bread')}Ask @ann about \`@notes/oven.md\`.\n\`\`\`\n@notes/oven.md\n\`\`\`\nSee @web/AGENTS.md and @data.json\n\n    @notes/oven.md\n`,
      'data.json': '{}',
      'web/AGENTS.md': rules('web'),
      'CLAUDE.md': '@AGENTS.md\n',
    }
    expect(rowsIn(files, 'codex,opencode,pi,shelley,cursor')).toEqual([])
  })
})

describe('a space in the path', () => {
  const spaced = (line) => ({ 'CLAUDE.md': `Bake.\n${line}\n`, 'notes/Oven Rules.md': 'Heat.\n' })

  test.each(['@notes/Oven Rules.md', '@"notes/Oven Rules.md"'])('%s is named whole, and escaped', (line) => {
    expect(said(spaced(line), 'claude-code')).toEqual([
      `warning CLAUDE.md:2 Claude Code does not import \`${line}\`, because the path ends at the space. Write \`@notes/Oven\\ Rules.md\`.`,
    ])
    expect(fixed(spaced(line), 'claude-code')).toEqual({ 'CLAUDE.md': 'Bake.\n@notes/Oven\\ Rules.md\n' })
  })

  test('is the only finding, though the first word looks like a missing file', () => {
    const files = { '~/.claude/CLAUDE.md': '@~/My Files/a.md\n', '~/My Files/a.md': 'Heat.' }
    expect(findingsIn(files, 'claude-code', PERSONAL)).toMatchObject([{ cause: 'space', text: '@~/My Files/a.md' }])
  })

  test.each(['@notes/Oven Rules.md', '@notes/Oven\\ Rules.md'])('%s is inlined for agents with no escape', (line) => {
    const files = { ...LINKED, ...spaced(line), 'AGENTS.md': `Bake.\n${line}\n`, 'CLAUDE.md': LINKED['CLAUDE.md'] }
    expect(findingsIn(files, 'gemini-cli')).toMatchObject([{ cause: 'bare-space' }])
    expect(fixed(files, ALL)).toEqual({ 'AGENTS.md': 'Bake.\n\nHeat.\n' })
  })
})

describe('the path that was tried', () => {
  test('starts from a link’s folder for some agents', () => {
    const link = { link: '../kit/all.md' }
    const files = {
      '~/kit/all.md': 'Bake.\n\n@./oven.md\n',
      '~/kit/oven.md': 'Heat.\n',
      '~/.claude/CLAUDE.md': link,
      '~/.gemini/GEMINI.md': link,
    }
    expect(said(files, 'claude-code,gemini-cli', PERSONAL)).toEqual([
      'warning ~/kit/all.md:3 Gemini CLI does not import `@./oven.md`. The path leads to `~/.gemini/oven.md`, not to `~/kit/oven.md`, because it starts from the folder of the link `~/.gemini/GEMINI.md`.',
    ])
    expect(fixed(files, 'claude-code,gemini-cli', PERSONAL)).toEqual({ '~/kit/all.md': 'Bake.\n\nHeat.\n' })
  })

  test('takes in the punctuation after it', () => {
    expect(said({ ...OVEN, 'GEMINI.md': 'See @notes/oven.md, then bake.\n' }, 'gemini-cli')).toEqual([
      expect.stringContaining('The path leads to `notes/oven.md,`, punctuation and all.'),
    ])
  })

  test('does not start from the project’s top', () => {
    expect(said({ ...OVEN, '.claude/CLAUDE.md': 'Bake.\n@notes/oven.md\n' }, 'claude-code')).toEqual([
      'warning .claude/CLAUDE.md:2 Claude Code does not import `@notes/oven.md`. The path leads to `.claude/notes/oven.md`, which does not exist. It starts from the importing file’s folder: write `@../notes/oven.md`.',
    ])
  })
})

describe('a scoped package', () => {
  test.each(['@types/node', '@mill/chart.js', '@mill/ui/theme.css', '@mill/core@2.1.0'])(
    '%s is no broken import',
    (name) => {
      const files = { ...LINKED, 'AGENTS.md': `Install ${name} first.\n` }
      expect(rowsIn(files, 'claude-code,codex,copilot-cli')).toEqual([])
      expect(said(files, 'gemini-cli')).toEqual([
        `note AGENTS.md:1 Gemini CLI takes \`${name}\` for an import, and an error arrives in place of those words.`,
      ])
    },
  )

  test.each(['See @notes/gone.json now.', 'See @docs/gone.md now.', '@config/gone.json'])('“%s” is one', (line) => {
    expect(findingsIn({ ...OVEN, 'CLAUDE.md': `Bake.\n${line}\n` }, 'claude-code')).toMatchObject([
      { cause: 'missing' },
    ])
  })
})

describe('a mention in prose', () => {
  const pointing = (text) => ({ 'AGENTS.md': rules('bread'), 'CLAUDE.md': text })

  test.each([
    'Go by [AGENTS.md](AGENTS.md).\n',
    'See `@AGENTS.md`.\n',
    'The rules live in ./AGENTS.md\n',
    `Read AGENTS.md first.\n${rules('cake')}`,
  ])('needs the import: %j', (text) => {
    expect(said(pointing(text), 'claude-code,codex')).toEqual([
      'warning CLAUDE.md:1 `CLAUDE.md` only mentions `AGENTS.md`, so Claude Code gets none of its text unless the model opens it. Write `@AGENTS.md` on a line of its own.',
    ])
    expect(fixed(pointing(text), 'claude-code,codex')).toEqual({ 'CLAUDE.md': `${text}\n@AGENTS.md\n` })
  })

  test('gets other advice for an agent that has no imports', () => {
    expect(findingsIn({ 'AGENTS.md': 'See CLAUDE.md.\n', 'CLAUDE.md': rules('bread') }, 'codex')).toMatchObject([
      { advice: 'Put the text in this file, or make it a link to the other.', fixes: [] },
    ])
  })

  test.each([
    'See AGENTS.md:\n\n@AGENTS.md\n',
    'Do not read AGENTS.md.\n',
    'See web/AGENTS.md.\n',
    `Keep AGENTS.md up to date.\n${rules('cake')}`,
    `See AGENTS.md, of which this is a copy.\n${rules('bread')}`,
  ])('is quiet for %j', (text) => {
    expect(findingsIn(pointing(text), 'claude-code').filter(({ id }) => id === 'broken-import')).toEqual([])
  })
})

test.each([
  ['@notes/', 'a folder brings nothing'],
  ['@notes/*.md', 'An import takes no pattern'],
])('the import %s is told why it brings none of the files', (line, words) => {
  const files = { 'CLAUDE.md': `Grind the rye.\n\n${line}\n`, 'notes/oats.md': 'Roll them.\n' }
  expect(findingsIn(files, 'claude-code')).toMatchObject([{ message: expect.stringContaining(words) }])
})
