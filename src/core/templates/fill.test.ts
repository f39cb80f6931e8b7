import { describe, expect, test } from 'vitest'
import { agentById } from '../agents/select'
import { placeIn, previewOf, repository } from '../preview/preview.test-helper'
import { builtInTemplates } from './built-in'
import { TASKS } from './commands/manifest'
import { fillTemplate } from './fill'

const builtIn = (id) => builtInTemplates.find((template) => template.id === id)
const own = (body) => ({ id: 'own', title: '', about: '', purpose: 'section', body, isOwn: true })
const inShop = (tree) => Object.fromEntries(Object.entries(tree).map(([at, text]) => [`/home/shop/${at}`, text]))
const fill = (template, tree = {}, file = 'AGENTS.md') =>
  fillTemplate(template, placeIn({ ...repository('/home/shop'), ...inShop(tree) }).files, `/home/shop/${file}`)

function commands(tree, file) {
  const { text, fields } = fill(builtIn('commands'), tree, file)
  return Object.fromEntries(
    fields.flatMap(({ from, to }, at) => (to > from ? [[TASKS[at], text.slice(from, to)]] : [])),
  )
}

describe('fields', () => {
  test.each(builtInTemplates)('$id has hints, and none is in its text', (template) => {
    const { text, fields } = fill(template)
    expect(fields.length).toBe(template.body.split('[[').length - 1)
    expect(text).not.toMatch(/\[\[|\]\]/)
    for (const { hint } of fields) expect(text).not.toContain(hint)
  })

  test('ordinary text comes through unchanged', () => {
    const body = '${x} {{ x }} {{field: x}} \\[ C:\\new $& [[Wiki]] [[ -f x ]] [[field notes]] [[field: open\n]]'
    expect(fill(own(body))).toEqual({ text: body, fields: [] })
  })

  test('ranges hold after a byte-order mark, CRLF and filled values', () => {
    expect(fill(own('\uFEFF😀\r\n[[field folder]] [[field: like a[0]]]!'), {}, '.github/x.md')).toEqual({
      text: '😀\nshop !',
      fields: [
        { from: 3, to: 7, hint: '' },
        { from: 8, to: 8, hint: 'like a[0]' },
      ],
    })
  })

  test.each([
    ['.claude/rules/a.md', 'paths: "**/*.ts,lib/**"', ['claude-code', 'copilot-cli']],
    ['.github/instructions/a.instructions.md', 'applyTo: "**/*.ts,lib/**"', ['copilot-cli']],
    ['.cursor/rules/a.mdc', 'globs: **/*.ts,lib/**', ['cursor']],
  ])('a rule at %s is scoped for its readers', (file, line, readers) => {
    const { text, fields } = fill(builtIn('rule'), {}, file)
    const typed = `${text.slice(0, fields[0].from)}**/*.ts,lib/**${text.slice(fields[0].to)}`
    expect(typed.split('\n')[1]).toBe(line)
    for (const id of readers) {
      const preview = previewOf(agentById(id), inShop({ [file]: typed }))
      expect(preview.source(`/home/shop/${file}`).patterns).toHaveLength(2)
    }
  })

  test('outside a known folder, the ending picks the key', () => {
    expect(fill(builtIn('rule'), {}, 'mine/a.instructions.md').text).toContain('applyTo:')
    expect(fill(builtIn('rule'), {}, 'mine/a.md').text).toContain('paths:')
  })

  test.each(['.gemini/config/rules/a.md', '.gemini/antigravity-cli/rules/a.md'])(
    'a personal rule at %s has the trigger without which Antigravity drops it',
    (file) => {
      expect(fill(builtIn('rule'), {}, file).text).toMatch(/^---\ntrigger: glob\nglobs: /)
    },
  )

  test('a skill is named after its folder', () => {
    expect(fill(builtIn('skill'), {}, '.agents/skills/ship-it/SKILL.md').text).toContain('name: ship-it\n')
    expect(fill(builtIn('skill'), {}, '.agents/skills/404/SKILL.md').text).toContain('name: "404"\n')
  })
})

describe('commands', () => {
  const scripts = JSON.stringify({ scripts: { test: 'vitest', 'type-check': 'tsc' } }, null, 2)
  const CASES = {
    npm: [{ 'package.json': scripts }, { install: 'npm install', test: 'npm test', typecheck: 'npm run type-check' }],
    bun: [
      { 'package.json': scripts, 'bun.lock': '' },
      { install: 'bun install', test: 'bun run test', typecheck: 'bun run type-check' },
    ],
    'packageManager over a lock file': [
      { 'package.json': '{"packageManager":"yarn@4.1.0"}', 'package-lock.json': '' },
      { install: 'yarn install' },
    ],
    'a placeholder test': [
      { 'package.json': '{"scripts":{"test":"echo Error: no test specified && exit 1"}}' },
      { install: 'npm install' },
    ],
    make: [
      {
        Makefile:
          '.PHONY: dev\nlint := x\nrun: A=1\ndefine X\nfmt:\nendef\nbuild \\\n test: a # b=c\n\tdev: x\ninstall:\n\tcp a $(PREFIX)\n',
      },
      { build: 'make build', test: 'make test' },
    ],
    'make all': [{ Makefile: 'all: shop\n' }, { build: 'make all' }],
    just: [
      { justfile: 'dev := "x"\nbuild target:\n@test *args:\nlint a="b c:d": test\nalias fmt := tidy\ntidy:\n' },
      { test: 'just test', lint: 'just lint', format: 'just fmt' },
    ],
    'a runner over the tool that it wraps': [
      { Makefile: 'test:\n', 'package.json': scripts },
      { install: 'npm install', test: 'make test', typecheck: 'npm run type-check' },
    ],
    cargo: [
      { 'Cargo.toml': '[workspace]\n' },
      {
        install: 'cargo fetch',
        build: 'cargo build --workspace',
        test: 'cargo test --workspace',
        lint: 'cargo clippy --workspace',
        format: 'cargo fmt --all',
        typecheck: 'cargo check --workspace',
      },
    ],
    go: [
      { 'go.mod': 'module shop\n', 'main.go': 'package main\n' },
      {
        install: 'go mod download',
        build: 'go build ./...',
        test: 'go test ./...',
        lint: 'go vet ./...',
        format: 'go fmt ./...',
        dev: 'go run .',
      },
    ],
    uv: [
      {
        'pyproject.toml': '[project.optional-dependencies]\nqa = ["pytest>=8", "mypy-extensions"]\n[tool.ruff]\n',
        'uv.lock': '',
      },
      {
        install: 'uv sync',
        test: 'uv run --extra qa pytest',
        lint: 'uv run ruff check .',
        format: 'uv run ruff format .',
      },
    ],
    poetry: [
      { 'pyproject.toml': '[build-system]\n[tool.poetry.group.dev.dependencies]\nmypy = "*"\n' },
      { install: 'poetry install', build: 'poetry build', typecheck: 'poetry run mypy .' },
    ],
  }

  test.each(Object.entries(CASES))('%s, also with a byte-order mark and CRLF', (_, [tree, expected]) => {
    expect(commands(tree)).toEqual(expected)
    const saved = Object.entries(tree).map(([at, text]) => [at, `\uFEFF${text.replaceAll('\n', '\r\n')}`])
    expect(commands(Object.fromEntries(saved))).toEqual(expected)
  })

  test('a package has its own scripts and the lock file from further up', () => {
    const tree = { 'package.json': '{"scripts":{"lint":"x"}}', 'pnpm-lock.yaml': '', 'web/package.json': scripts }
    expect(commands(tree, 'web/.claude/CLAUDE.md')).toEqual({
      install: 'pnpm install',
      test: 'pnpm test',
      typecheck: 'pnpm run type-check',
    })
  })

  test('nothing comes from above the repository', () => {
    const { files } = placeIn({ ...repository('/home/shop'), '/home/package.json': scripts })
    expect(fillTemplate(own('[[field test]]'), files, '/home/shop/new/AGENTS.md').text).toBe('')
  })

  test.each([
    ['package.json', '{'],
    ['package.json', '[]'],
    ['package.json', { link: 'gone' }],
    ['Cargo.toml', '[package'],
    ['pyproject.toml', '= 1'],
    ['go.mod', 'nonsense'],
    ['Makefile', Buffer.from('test:\n', 'utf16le')],
  ])('a broken %s leaves its fields empty and says so', (name, text) => {
    const filled = fill(own('[[field test: Tests]]|[[field lint]]'), { [name]: text, justfile: 'lint:\n' })
    expect(filled.text).toBe('|just lint')
    expect(filled.fields[0].hint).toContain(`Tests. \`${name}\` gave no commands.`)
  })
})
