import { describe, expect, test } from 'vitest'
import { runTask } from '../../base/task'
import { provenFixes } from '../../fixes/prove'
import { Explainer } from '../../preview/explainer'
import { whyFile } from '../../preview/why'
import { skillsIn } from '../../use-cases/skills'
import { absolute, findingsIn, projectWith, rules, short, TOP, written } from '../findings.test-helper'

const GUIDE = { 'AGENTS.md': rules('the mill') }
const headed = (header) => `---\n${header}\n---\nGrind the rye first.\n`
const skill = (header) => headed(`name: bake\n${header}`)
const json = (value) => JSON.stringify(value, null, 2)

function voidIn(files, ids, options = {}) {
  const isPersonal = Object.keys(files).some((name) => name.startsWith('~'))
  return findingsIn({ ...GUIDE, ...files }, ids, { isPersonal, ...options })
    .filter(({ id }) => id === 'no-effect')
    .map(({ path, line, message }) => `${short(path)}:${line} ${message}`)
}

function why(files, id, name) {
  const { place, agents } = projectWith(files, id)
  return whyFile(new Explainer(place, agents), absolute(name))[0].reason
}

function fixed(files, ids) {
  const { machine, target } = projectWith({ ...GUIDE, ...files }, ids)
  const proof = runTask(provenFixes(machine, target, ({ id }) => id === 'no-effect', ['files']))
  expect(proof.left).toEqual([])
  return written(proof.writes)
}

describe('a rule', () => {
  const [CLAUDE, COPILOT, CURSOR] = [
    '.claude/rules/a.md',
    '.github/instructions/a.instructions.md',
    '.cursor/rules/a.mdc',
  ]

  test.each([
    ['claude-code', CLAUDE, 'globs:\n  - "oven/*.go"', /:2 `globs` means nothing to Claude Code.* Write `paths`/],
    ['claude-code', CLAUDE, 'applyTo: "*.go"', /`applyTo` means nothing.* Write `paths`/],
    ['claude-code', CLAUDE, 'paths:\n  - **/*.go', /:2 .*loses `paths`, so the rule is not.*starts with `\*`/],
    ['claude-code', 'CLAUDE.md', 'paths: "*.go"', /in this file.* rule in `.claude\/rules`/],
    ['copilot-cli', COPILOT, 'globs: "*.go"', /`globs` means nothing.* Write `applyTo`/],
    ['copilot-cli', CLAUDE, 'globs: "*.go"', /Write `paths`/],
    ['copilot-cli', COPILOT, 'applyTo: **/*.go\nexcludeAgent: coding-agent', /loses `excludeAgent`\./],
    ['cursor', CURSOR, 'paths: oven/*.go', /no file triggers the rule. Write `globs`/],
    ['claude-code', CLAUDE, 'files: "*.go"', /`files` means nothing.* Write `paths`/],
    ['claude-code', CLAUDE, 'alwaysApply: false', /so the rule is always sent. Limit it with `paths`/],
    ['cursor', CURSOR, 'alwaysApply: "true"', /Users report that `alwaysApply` .* in quotes/],
    ['cursor', CURSOR, 'always_apply: true', /Write `alwaysApply`/],
  ])('for %s in %s with %j is reported, and `why` agrees', (id, name, header, words) => {
    const files = { [name]: headed(header) }
    const rows = voidIn(files, id)
    expect(rows).toEqual([expect.stringMatching(words)])
    expect(why(files, id, name)).toContain(rows[0].replace(/^\S+ /, ''))
  })

  test.each([
    ['claude-code', CLAUDE, 'paths: **/*.go'],
    ['claude-code', CLAUDE, 'paths: "*.go"\nglobs: "*.go"'],
    ['claude-code', CLAUDE, 'globs: "*.go"\nalwaysApply: true'],
    ['claude-code', CLAUDE, 'globs:\nowner: millers'],
    ['copilot-cli', COPILOT, 'paths: "*.go"'],
    ['copilot-cli', COPILOT, 'applyTo: **/*.go'],
    ['copilot-cli', '.github/copilot-instructions.md', 'applyTo: "**"'],
    ['cursor', CURSOR, 'globs: *.go\nalwaysApply: false'],
  ])('for %s in %s with %j is sound', (id, name, header) => {
    expect(voidIn({ [name]: headed(header) }, id)).toEqual([])
  })

  test('with CRLF and a byte-order mark has its key corrected in place', () => {
    const crlf = (key) => `\uFEFF${headed(`${key}:\n  - "*.go"`).replaceAll('\n', '\r\n')}`
    expect(fixed({ [CLAUDE]: crlf('globs'), 'a.go': '' }, 'claude-code')).toEqual({ [CLAUDE]: crlf('paths') })
  })

  test('keeps a key that another agent reads', () => {
    expect(fixed({ [CLAUDE]: headed('applyTo: "*.go"') }, 'claude-code,copilot-cli')).toEqual({
      [CLAUDE]: headed('applyTo: "*.go"\npaths: "*.go"'),
    })
  })

  test('has a bare pattern in a list put in quotes', () => {
    expect(fixed({ [CLAUDE]: headed('paths:\n  - **/*.go') }, 'claude-code')).toEqual({
      [CLAUDE]: headed('paths:\n  - "**/*.go"'),
    })
  })

  test('whose pattern starts with ./ is not said to be attached', () => {
    expect(why({ [CLAUDE]: headed('paths: ./oven/*.go') }, 'claude-code', CLAUDE)).toMatch(/never attaches/)
  })
})

describe('a skill', () => {
  test('has the same warning in the catalog as from check', () => {
    const files = {
      '.claude/skills/bake/SKILL.md': skill('description: "Bake" on demand\n  or: not\ndisable-model-invocation: true'),
    }
    const [entry] = skillsIn(projectWith(files, 'claude-code').machine, { cwd: TOP, agents: ['claude-code'] }).entries
    const { warning } = entry.agents['claude-code']
    expect(warning).toMatch(/loses .*`disable-model-invocation`.* so the model may call this skill/)
    expect(voidIn(files, 'claude-code')).toEqual([expect.stringContaining(warning)])
  })

  const [OWN, SHARED] = ['.claude/skills/bake/SKILL.md', '.agents/skills/bake/SKILL.md']
  const BROKEN = skill('description: "Bake" on request\n  or: later\ndisable-model-invocation: true')

  test.each([
    ['claude-code', OWN, BROKEN, /loses .*`disable-model-invocation`.*, so the model may call this skill/],
    ['claude-code', OWN, skill('description: Bake\ndisable_model_invocation: true'), /Write `disable-model-inv/],
    ['codex', SHARED, skill('description: Bake\ndisable-model-invocation: true'), /allow_implicit_invocation/],
    ['pi', SHARED, skill('description: Bake\ndisable-model-invocation: "true"'), /in quotes/],
  ])('that %s lets the model call against its author’s wish is reported', (id, name, text, words) => {
    expect(voidIn({ [name]: text }, id)).toEqual([expect.stringMatching(words)])
    expect(why({ [name]: text }, id, name)).toMatch(words)
  })

  test('is sound once each agent is told in its own way', () => {
    const files = {
      [SHARED]: skill('description: Bake\ndisable-model-invocation: true\nargument-hint: loaf'),
      '.agents/skills/bake/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
    }
    expect(voidIn(files, 'codex,pi,copilot-cli,cursor')).toEqual([])
  })

  test('gets its keys back from the fix', () => {
    expect(fixed({ [OWN]: BROKEN }, 'claude-code')[OWN]).toContain('description: "\\"Bake\\" on request or: later"\n')
  })
})

describe('settings', () => {
  const [CODEX, GEMINI, CLAUDE] = ['~/.codex/config.toml', '.gemini/settings.json', '.claude/settings.json']
  const UNDER_TABLE = '# project_doc_fallback_filenames\n[tui]\nproject_doc_fallback_filenames = ["TEAM.md"]\n'

  test.each([
    ['codex', CODEX, UNDER_TABLE, /:3 .* under `\[tui\]`. Move it above the first table/],
    ['codex', CODEX, 'project_doc_max_byte = 9', /Write `project_doc_max_bytes`/],
    ['codex', CODEX, 'project_doc_fallback_filenames = ["docs/AI.md"]', /`docs\/AI.md` is ignored/],
    ['codex', CODEX, '[[skills.config]]\npath = "~/shop"\nenabled = false', /:2 .*Write `~\/shop\/SKILL.md`/],
    ['codex', '.codex/config.toml', 'project_root_markers = [".hg"]', /in a project’s settings/],
    ['gemini-cli', GEMINI, json({ contextFileName: 'AGENTS.md' }), /:2 .*Write `context.fileName`/],
    ['gemini-cli', GEMINI, json({ context: { filename: 'AGENTS.md' } }), /:3 .*Write `context.fileName`/],
    ['gemini-cli', GEMINI, json({ 'context.fileName': 'AGENTS.md' }), /as `"context": { "fileName": … }`/],
    ['claude-code', CLAUDE, json({ claudeMdExcludes: ['old/CLAUDE.md'] }), /:3 .*Write `\*\*\/old\/CLAUDE.md`/],
    ['claude-code', CLAUDE, json({ instructionFiles: 'claude-md' }), /pluginConfigs.* only in your personal/],
    ['opencode', 'opencode.json', json({ instruction: ['AGENTS.md'] }), /Write `instructions`/],
    ['opencode', 'opencode.json', json({ instructions: ['docs/*.md'] }), /`docs\/\*.md` matches no file/],
    ['opencode', '~/.config/opencode/opencode.json', json({ instructions: ['~/a/**/*.md'] }), /only the last part/],
    ['pi', '.pi/settings.json', json({ skills: ['-bake'] }), /Write `-skills\/bake`/],
    ['pi', '.pi/settings.json', json({ skills: ['tools'] }), /`.pi\/tools`, which is not there/],
    ['copilot-cli', '.github/copilot/settings.json', json({ disabledSkills: ['bake'] }), /personal settings/],
  ])('of %s in %s: %j', (id, name, text, words) => {
    const rows = voidIn({ [name]: text }, id)
    expect(rows).toEqual([expect.stringMatching(words)])
    expect(why({ [name]: text }, id, name)).toContain(rows[0].replace(/^\S+ /, ''))
  })

  test.each([
    [
      'codex',
      CODEX,
      'made_up = 1\n[profiles.quick]\nproject_doc_max_bytes = 9\n[agents.a]\ndeveloper_instructions = ""',
    ],
    ['gemini-cli', GEMINI, json({ contextFileName: 'A.md', context: { fileName: 'A.md' }, skills: { enabled: true } })],
    ['claude-code', CLAUDE, json({ claudeMdExcludes: ['**/old/**', '/srv/CLAUDE.md'], theme: 'dark' })],
    [
      'opencode',
      'opencode.json',
      json({ instructions: ['AGENTS.md', 'OVEN.md', 'mine.md', '~/a.md', 'https://a.test'] }),
    ],
    ['opencode', '~/.config/opencode/opencode.json', json({ instructions: ['CONTRIBUTING.md'] })],
  ])('of %s in %s are sound: %j', (id, name, text) => {
    expect(voidIn({ [name]: text, 'oven/OVEN.md': 'Hot.\n', '.gitignore': 'mine.md\n' }, id)).toEqual([])
  })

  test('say where an entry is looked for, when the file lies beside them', () => {
    const files = { '.opencode/opencode.json': json({ instructions: ['a.md'] }), '.opencode/a.md': 'Sift.\n' }
    expect(voidIn(files, 'opencode')).toEqual([expect.stringContaining('never from the settings file')])
  })

  test('are given as the reason why the file that they name is not read', () => {
    const files = { [CODEX]: UNDER_TABLE.replace('TEAM', 'CLAUDE'), 'CLAUDE.md': rules('flour') }
    expect(why(files, 'codex', 'CLAUDE.md')).toContain('Move it above the first table.')
    expect(findingsIn(files, 'codex')[0].message).toContain(
      '`~/.codex/config.toml:3` names it, but that has no effect.',
    )
  })
})

describe('a variable that moves the personal folder', () => {
  test.each([
    ['opencode', 'OPENCODE_CONFIG_DIR', '~/.config/opencode/AGENTS.md'],
    ['codex', 'CODEX_HOME', '~/.codex/AGENTS.md'],
    ['claude-code', 'CLAUDE_CONFIG_DIR', '~/.claude/CLAUDE.md'],
  ])('hides the file of %s, unless the new folder has its own', (id, variable, name) => {
    const env = { [variable]: '/home/other' }
    expect(voidIn({ [name]: 'Weigh twice.\n' }, id, { env })).toEqual([
      expect.stringMatching(`\`${variable}\` hides \`${name}\` .* looks in \`~/other\``),
    ])
    const own = name.replace(/.*\//, '~/other/')
    expect(voidIn({ [name]: 'Weigh twice.\n', [own]: 'Weigh once.\n' }, id, { env })).toEqual([])
  })
})

describe('front matter that is none', () => {
  const RULE = '.claude/rules/a.md'
  const scoped = headed('paths:\n  - "*.go"')

  test.each([
    ['a blank line', `\n${scoped}`, 3],
    ['a comment, with a mark and CRLF', `\uFEFF<!-- rye -->\n${scoped}`.replaceAll('\n', '\r\n'), 3],
    ['a heading', `# Rye\n\n${scoped}`, 4],
    ['no closing line', '---\npaths: "*.go"\nGrind the rye.\n', 2],
  ])('is reported with %s', (_, text, line) => {
    expect(voidIn({ [RULE]: text }, 'claude-code')).toEqual([
      expect.stringContaining(`:${line} Claude Code sees no front matter here, so \`paths\` does nothing`),
    ])
  })

  test('is reported in a skill that is offered without its description', () => {
    const files = { '.claude/skills/bake/SKILL.md': `\n${skill('description: Bake a loaf.')}` }
    expect(voidIn(files, 'claude-code')).toEqual([expect.stringContaining('so `description` does nothing')])
  })

  test('is not seen in an example', () => {
    expect(voidIn({ [RULE]: `# Rules\n\nWrite them so:\n\n${scoped}` }, 'claude-code')).toEqual([])
  })

  test('is a note where a rule then waits to be named', () => {
    const notesFor = (text) => findingsIn({ ...GUIDE, '.cursor/rules/a.mdc': text }, 'cursor')
    expect(notesFor('Grind the rye.\n')).toMatchObject([{ severity: 'note', cause: 'manual' }])
    expect(notesFor(headed('alwaysApply: false'))).toEqual([])
  })
})

test('the advice for a key under the wrong table is about the table', () => {
  const files = {
    'CLAUDE.md': rules('rye'),
    '~/.codex/config.toml': '[tui]\nproject_doc_fallback_filenames = ["CLAUDE.md"]\n',
  }
  expect(findingsIn(files, 'codex', { isPersonal: true })).toMatchObject([
    { advice: expect.stringContaining('`[table]`') },
  ])
  expect(findingsIn(files, 'codex')).toMatchObject([{ advice: expect.stringContaining('Correct that setting') }])
})
