// Markdown whose parser redoes only the lines around a keystroke, also in a long text with no blank line.
import { markdownKeymap, markdownLanguage, pasteURLAsLink } from '@codemirror/lang-markdown'
import { Language, LanguageSupport } from '@codemirror/language'
import { Prec } from '@codemirror/state'
import { keymap } from '@codemirror/view'
import { Parser, TreeFragment, type Input, type PartialParse } from '@lezer/common'
import type { MarkdownConfig, MarkdownParser } from '@lezer/markdown'

/** About as many characters as a keystroke parses again. */
const REACH = 4000
/** A block's end depends on the two lines after it, which may begin a table. */
const LINES_LEFT_OPEN = 4

/** A paragraph is parsed whole, so a very long one counts as several. Only its colours depend on that. */
const boundedParagraphs: MarkdownConfig = {
  parseBlock: [{ name: 'LongParagraph', endLeaf: (_context, _line, leaf) => leaf.content.length > REACH }],
}

/** The parser reuses what comes before a change only up to a blank line. Where none is near, a few lines must do. */
function closed(fragment: TreeFragment, input: Input): TreeFragment {
  const { from, to, tree, offset, openStart, openEnd } = fragment
  if (!openEnd || to - from < REACH) return fragment
  const lines = input.read(to - REACH, to).split('\n')
  if (lines.length <= LINES_LEFT_OPEN || lines.slice(1, -1).includes('')) return fragment
  return new TreeFragment(from, to - lines.slice(-LINES_LEFT_OPEN).join('\n').length, tree, offset, openStart, false)
}

class ReusingParser extends Parser {
  constructor(private readonly inner: Parser) {
    super()
  }

  createParse(...[input, fragments, ranges]: Parameters<Parser['createParse']>): PartialParse {
    const reusable = fragments.map((fragment) => closed(fragment, input))
    return this.inner.createParse(input, reusable, ranges)
  }
}

/** Not `markdown()`, which also parses HTML, and at each keystroke searches every block for it. */
export function quickMarkdown(): LanguageSupport {
  const parser = (markdownLanguage.parser as MarkdownParser).configure(boundedParagraphs)
  const language = new Language(markdownLanguage.data, new ReusingParser(parser), [], 'markdown')
  return new LanguageSupport(language, [pasteURLAsLink, Prec.high(keymap.of(markdownKeymap))])
}
