// Markdown whose parser redoes only the lines around a keystroke, also in a long text with no blank line.
import { markdown, markdownLanguage } from '@codemirror/lang-markdown'
import { Language, LanguageSupport } from '@codemirror/language'
import { Parser, TreeFragment, type Input, type PartialParse } from '@lezer/common'
import type { MarkdownConfig } from '@lezer/markdown'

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

export function quickMarkdown(): LanguageSupport {
  const { language, support } = markdown({
    base: markdownLanguage,
    extensions: boundedParagraphs,
    completeHTMLTags: false,
  })
  return new LanguageSupport(new Language(language.data, new ReusingParser(language.parser), [], 'markdown'), support)
}
