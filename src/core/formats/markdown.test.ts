import { describe, expect, test } from 'vitest'
import { outlineIfNeeded, outlineOf } from './markdown'
import { MAX_PARSED_LENGTH, MAX_PARSED_LINES, parsedPart } from './markdown-limits'

const found = (text, kind) => outlineOf(text)[kind].map(({ from, to }) => text.slice(from, to))

// Most of these are places where Lezer alone differs from CommonMark 0.31.
describe('HTML', () => {
  test.each([
    ['a block keeps its last line end', '<!-- a -->\r\nb', ['<!-- a -->\r\n']],
    ['a self-closing tag opens a block', '<br/>\n`<!-- a -->`\n\nb', ['<br/>\n`<!-- a -->`\n']],
    ['a lone tag does not interrupt a paragraph', 'a\n<br/>\n`<b>`', ['<br/>']],
    ['a block ends at an empty line of its quote', '> <div>\n>\n> `<b>`', ['<div>\n']],
    ['a block ends with its list item', '- <!-- a\nb -->', ['<!-- a\n']],
    ['a quote mark does not close a declaration', '> <!A\n> b\n> c>\n', ['<!A\n> b\n> c>\n']],
    ['a declaration may be in lower case', 'a\n<!doctype html> b', ['<!doctype html> b']],
    ['CDATA runs past a `>`', '<![CDATA[ >\n\n]]>\na', ['<![CDATA[ >\n\n]]>\n']],
    ['`search` is a block tag', 'a\n<search> b', ['<search> b']],
    ['a CRLF empty line ends a block', '<div>\r\n\r\n`<b>`', ['<div>\r\n']],
    ['a lone CR ends a line', '```\r<b>\r```\r<i> a', ['<i>']],
    ['comments may be short or hold dashes', 'a <!--> <!---> <!-- b -- c -->', ['<!-->', '<!--->', '<!-- b -- c -->']],
    ['a tag name has no underscore', 'a <b_c> <b-c>', ['<b-c>']],
    ['code may follow an escaped backtick', 'a \\``<b>` <i>', ['<i>']],
    ['headings hold inline HTML', '# a <b>\n\nc <i>\n===', ['<b>', '<i>']],
    ['an underline ends a code span', 'a `\n===\n<b> `', ['<b>']],
    ['a link title is no HTML', '[a](b "<!-- c -->") [a] "<i>"', ['<i>']],
    ['brackets with no definition are text', '[a][<b>] [c [d] e](<i>)', ['<b>']],
    ['any list ends a quoted paragraph', '> a\n2. <!-- b', ['<!-- b']],
  ])('%s', (_, text, html) => expect(found(text, 'html')).toEqual(html))
})

describe('link definitions', () => {
  test.each([
    ['repeats count', '[a]: #\n  [A]: <> "b"  \n', ['[a]: #', '[A]: <> "b"']],
    ['each part may be on a line of its own', '> [a]:\n> <>\n> (b\n> c)', ['[a]:\n> <>\n> (b\n> c)']],
    ['a title in brackets holds no others', '[a]: # (b (c)', []],
    ['a bad title on the next line is left behind', '[a]: #\n"b" c', ['[a]: #']],
    ['brackets in a destination must balance', '[a]: #(b', []],
    ['an indented one may follow another', '[a]: #\n     [b]: #', ['[a]: #', '[b]: #']],
    ['one may come before a heading', '[a]: #\nb\n===\n[c]: #', ['[a]: #', '[c]: #']],
    ['definitions alone make no heading', '[a]: #\n===\n[b]: #', ['[a]: #']],
    ['none interrupts a paragraph', 'a\n[b]: #', []],
    ['a label is not blank', '[ ]: #', []],
  ])('%s', (_, text, definitions) => expect(found(text, 'definitions')).toEqual(definitions))

  test('a destination is decoded', () => {
    const { definitions } = outlineOf('[a]: \\#\n[b]: <&#35;>')
    expect(definitions.map(({ destination }) => destination)).toEqual(['#', '#'])
  })
})

describe('character references', () => {
  test.each([
    ['in text and link text', '&a1; [&#1;](&b1; "&c1;") ![&#x1;](d)', ['&a1;', '&#1;', '&#x1;']],
    ['not in code, HTML or autolinks', '`&a1;` <b c="&a1;"> <http://d&a1;> \\&a1;', []],
    ['not with too many digits', '&#00000173; &#x00000AD;', []],
    ['not in a defined label', '[a][&b1;] [a][&c1;]\n\n[&B1;]: d', ['&c1;']],
  ])('%s', (_, text, references) => expect(found(text, 'references')).toEqual(references))
})

describe('limits', () => {
  const nestings = {
    quotes: (levels) => `${'>'.repeat(levels)} a`,
    bullets: (levels) => `${'- '.repeat(levels)}a`,
    numbers: (levels) => `${'1. '.repeat(levels)}a`,
    'indented lists': (levels) => Array.from({ length: levels }, (_, at) => `${'\t'.repeat(at)}- a\n`).join(''),
    brackets: (levels) => `${'['.repeat(levels)}a${']'.repeat(levels)}`,
    'bold text': (levels) => `${'**'.repeat(levels)}a${'**'.repeat(levels)}`,
    emphasis: (levels) => `${'_a '.repeat(levels)}${'a_ '.repeat(levels)}`,
  }

  test.each(Object.entries(nestings))('%s may nest 100 levels and no more', (_, nest) => {
    expect(outlineIfNeeded(nest(100), /</)).toHaveProperty('html', [])
    expect(outlineIfNeeded(nest(101), /</)).toBe('too-deep')
  })

  test.each([
    ['a long rule', '* '.repeat(500)],
    ['a banner', `${'*'.repeat(500)} a ${'*'.repeat(500)}`],
    ['a code block', `~~~\n${'>'.repeat(500)}${'['.repeat(500)}\n~~~`],
    ['a long paragraph', '**a** [b](c) d_e *.ts '.repeat(500)],
  ])('%s is not nesting', (_, text) => expect(outlineOf(text)).toHaveProperty('html', []))

  test('a flood of blocks stops the parse', () => {
    expect(outlineOf('- a\n'.repeat(60_000))).toBe('too-many-blocks')
  })

  test('a huge text is cut by length or by lines', () => {
    expect(parsedPart('a'.repeat(2_000_000))).toHaveLength(MAX_PARSED_LENGTH)
    expect(parsedPart('\r\n'.repeat(200_000))).toHaveLength(2 * MAX_PARSED_LINES)
  })
})
