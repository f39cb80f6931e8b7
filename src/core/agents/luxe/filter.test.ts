import { describe, expect, test } from 'vitest'
import { isFullRun } from '../../../../scripts/full-run.mjs'
import { previewOf } from '../../preview/preview.test-helper'
import { luxe } from '.'
import { WITHHELD } from './withheld'

const FILE = '/home/shop/AGENTS.md'
const HEADING = '## Agent Instructions\n'
const preview = (text) => previewOf(luxe, { [FILE]: text })
const sent = (text) => preview(text).preamble.slice(HEADING.length)
const changes = (text) =>
  preview(text).segments.preamble.flatMap(({ cause, original }) => (cause ? [[cause, original]] : []))

test.each([
  ['A\n\n<!-- x -->\n\nB', 'A\n\nB'],
  ['A\n\n\u00A0<!-- x -->\u00A0\n\nB', 'A\n\nB'],
  ['A\n\n\u200B<!-- x -->\n\nB', 'A\n\n\n\nB'],
  ['<!---!> a --> b', ' b'],
  ['<div>\n<!-- a\n\nb\n\nc <i title="-->"> d', '<div>\n"> d'],
  ['<div>\n<!-- a\n\n[//]: # (b)\n\n<!-- c --> d', '<div>\n d'],
  ['<div a=b="><!-- c -->">', '<div a=b=">">'],
  ['<div "><!-- c -->">', '<div ">">'],
  ['<div a="<!-- b -->', '<div a="<!-- b -->'],
  ['<div></>a</1>b', '<div>ab'],
  ['[a]: \u200B#\n[b]: \u200B\n[c]: #d', '[c]: #d'],
  ['&shy;[a]: #', '[a]: #'],
  ['a&#xE0041;b&#127;[c](&shy;)', 'ab&#127;[c](&shy;)'],
])('%j becomes %j', (text, expected) => expect(sent(text)).toBe(expected))

test('each removed range keeps its cause, even past the cap', () => {
  expect(changes(`a<!-- b -->c<?d?>e&shy;\n\n[//]: # (f)\n${'g'.repeat(23_996)}<!-- h -->i`)).toEqual([
    ['comment', '<!-- b -->'],
    ['markup', '<?d?>'],
    ['invisible', '&shy;'],
    ['comment', '[//]: # (f)\n'],
    ['limit', 'g'],
    ['comment', '<!-- h -->'],
    ['limit', 'i'],
  ])
})

test('the cap counts code points after filtering', () => {
  const full = '🙂'.repeat(24_000)
  expect(sent(`<!-- a -->\n${full}\u200B`)).toBe(full)
  const over = preview(`${full}\nb`)
  expect(over.preamble).toContain(`${full}\n\n[… truncated at 24000 characters.`)
  expect(over.limits).toEqual([{ path: FILE, used: 24_002, max: 24_000, unit: 'characters' }])
  expect(over.source(FILE)).toMatchObject({ fate: 'cut', lost: { from: 2, to: 2 } })
})

describe('withheld', () => {
  const long = 'é'.repeat(251)

  test.each([
    ['a long label', `[${long}]: a\n`, `[${long.toUpperCase()}]: b\n`],
    ['a label with a bracket', '[a > b]: c\n', '\nSee [A  >  B]: d\n'],
    ['two-byte labels', '[//]: #\n'.repeat(10_816), '[ab]: c\n'],
    ['a label across lines', '[a\nb]: #\n'.repeat(32), '[a\nb]: #\n'],
    ['lone CRs', '[abc]: #\r'.repeat(32), '[abc]: #\r'],
  ])('%s', (_, within, oneMore) => {
    expect(sent(within)).not.toBe(WITHHELD)
    expect(sent(within + oneMore)).toBe(WITHHELD)
  })

  test('the source says why', () => {
    const text = '[x]: #\n'.repeat(417)
    expect(preview(text).source(FILE)).toMatchObject({ label: 'withheld', reason: expect.stringContaining('416') })
    expect(changes(text)).toEqual([['withheld', text]])
  })

  test('only a mixed file near the limit is uncertain', () => {
    const short = '[x]: #\n'.repeat(416)
    expect(preview(short).caveats).toEqual([])
    expect(preview(`${short}[docs]: a`).caveats).toMatchObject([{ level: 'warning' }])
  })
})

describe('hostile files', () => {
  test.each(['>', '- ', '[', '![', '**'])('20,000 levels of %j leave the other sources intact', (mark) => {
    const text = `${mark.repeat(20_000)}a${mark.repeat(20_000)}`
    const result = previewOf(luxe, {
      [FILE]: text,
      '/home/.agents/AGENTS.md': 'Mine.',
      '/home/.agents/skills/deep/SKILL.md': text,
    })
    expect(result.preamble).toBe(`${HEADING}Mine.`)
    expect(result.source(FILE).problem).toBe('too-deep')
    expect(result.otherSkills[0].reason).toContain('100 levels')
  })

  const units = ['a<!--', 'a<?', '[a](', '<a b="', '*a_ ', 'a\u200B', '\n']
  test.each(isFullRun ? units : units.slice(0, 2))('15 MB of %j is cut', (unit) => {
    const text = `<!-- a -->\n${unit.repeat(15_000_000 / Buffer.byteLength(unit))}`
    const result = preview(text)
    expect(result.source(FILE).fate).toBe('cut')
    expect(result.caveats[0].text).toContain('checked only the first')
  })

  test('a huge plain file needs no caveat', () => {
    expect(preview('a\n'.repeat(1_000_000)).caveats).toEqual([])
  })

  test('a file whose text begins past the parsed part is named, not guessed', () => {
    expect(preview(`<!-- ${'a'.repeat(2_000_000)} -->\nb`).source(FILE).problem).toBe('too-large')
  })
})
