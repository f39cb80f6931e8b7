// A pull request's file names and text end up in a comment, where they must stay text.

const MAX_LENGTH = 600
const NO_WIDTH = '\u200b'

/** A sentence in which backticks mark paths and names, as Markdown that holds nothing but text and code. */
export function markdownText(sentence: string): string {
  const short = sentence.length > MAX_LENGTH ? `${sentence.slice(0, MAX_LENGTH)}…` : sentence
  // A name may hold backticks of its own, so either kind of part may come from anywhere.
  return short
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')
    .split(/(?<!`)`([^`]+)`(?!`)/)
    .map((part, index) => (index % 2 ? asCode(part) : asWords(part)))
    .join('')
}

/** A table's cell ends at a bar even within code, and whether a backslash stops that depends on those before it. */
const asCode = (text: string): string => `\`${text.replaceAll('|', '∣')}\``

function asWords(text: string): string {
  return (
    text
      .replace(/[\\`*_~[\]!$]/g, '\\$&')
      // GitHub makes mentions, references, links and emoji of these, whatever is escaped.
      .replace(/[@#]|:(?=\S)|(?<=www)\.|(?<=\bGH)-/gi, `$&${NO_WIDTH}`)
      .replace(/[&<>|]/g, (mark) => `&#${mark.charCodeAt(0)};`)
  )
}
