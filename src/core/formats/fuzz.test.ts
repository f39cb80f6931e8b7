import fc from 'fast-check'
import { expect, test } from 'vitest'
import { damaged, glob, markdown, runs, soup, yaml } from './fuzz.test-helper'
import { gitConfigValue } from './git-config'
import { globMatcher, splitPatterns } from './glob'
import { IgnoreRules } from './ignore-rules'
import { parseJson } from './json'
import { parseJsonc } from './jsonc'
import { parseLenientYaml } from './lenient-yaml'
import { outlineOf } from './markdown'
import { readBlocks } from './markdown-blocks'
import { textRuns } from './markdown-runs'
import { parseToml } from './toml'

const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), runs(1000))
const json = damaged(fc.json({ maxDepth: 2 }))
const toml = soup(['a', 'b.c', ' = ', '1', '"x"', '"""', '[', ']', '[[', '{', '}', ',', '\n', '1979-05-27'])

test.each([
  ['JSON', parseJson, json],
  ['JSONC', parseJsonc, json],
  ['TOML', parseToml, toml],
  ['lenient YAML', parseLenientYaml, damaged(yaml)],
])('%s gives a value or says what is wrong', (_, parse, texts) => {
  holds(texts, (text) => {
    const parsed = parse(text)
    if (!('value' in parsed)) expect(parsed.error).toMatch(/\w/)
  })
})

test('the spans of a Markdown outline are in order, and hold what they claim', () => {
  const forms = { html: /^\s*</, definitions: /^\s*\[/, references: /^&#?\w+;$/ }
  holds(markdown, (text) => {
    for (const [kind, spans] of Object.entries(outlineOf(text))) {
      const ends = [0, ...spans.flatMap(({ from, to }) => [from, to]), text.length]
      expect(ends).toEqual(ends.toSorted((a, b) => a - b))
      for (const { from, to } of spans) expect(text.slice(from, to)).toMatch(forms[kind])
    }
  })
})

test('each run of Markdown text is a piece of its passage', () => {
  holds(markdown, (text) => {
    for (const passage of readBlocks(text).prose)
      for (const run of textRuns(passage, new Set(['A'])))
        expect(passage.text.substr(run.offset - passage.offset, run.text.length)).toBe(run.text)
  })
})

test('any pattern can be split and matched, and splitting loses only commas and space', () => {
  const bare = (text) => text.replace(/[\s,]/g, '')
  holds(glob, (pattern) => {
    expect(globMatcher(pattern)('src/a.ts')).toBeTypeOf('boolean')
    expect(bare(splitPatterns(pattern).join(''))).toBe(bare(pattern))
  })
})

test('the last ignore rule wins, whatever comes before it', () => {
  holds(fc.array(glob, { maxLength: 4 }), (lines) => {
    const after = (rule) => new IgnoreRules([...lines, rule].join('\n')).match('src/a.ts', 'file').isIgnored
    expect([after('*.ts'), after('!*.ts')]).toEqual([true, false])
  })
})

test('the last value in a git configuration wins, whatever comes before it', () => {
  holds(soup(['[core]', '[', ']', 'excludesFile', ' = ', 'x', '\n', ';']), (text) => {
    expect(gitConfigValue(text, 'core', 'excludesfile') ?? '').not.toContain('\n')
    expect(gitConfigValue(`${text}\n[core]\nexcludesFile = "a b" # c\n`, 'core', 'excludesfile')).toBe('a b')
  })
})
