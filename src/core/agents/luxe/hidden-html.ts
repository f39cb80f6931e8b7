import type { Span } from '../../formats/markdown'
import { endOf } from '../../formats/markdown-syntax'
import type { Edit } from '../../text/text'

const TAG_NAME = /<\/?[A-Za-z][^ \t\n\f\r/>]*/y
// Looser than Markdown's, as in a browser. A quoted value that never closes takes the rest.
const ATTRIBUTE =
  /[ \t\n\f\r/]*[^ \t\n\f\r/>][^ \t\n\f\r/>=]*(?:[ \t\n\f\r]*=[ \t\n\f\r]*(?:"[^"]*"?|'[^']*'?|[^ \t\n\f\r>]*))?/y

/** The comments, declarations and the like within the ranges of raw HTML. */
export function hiddenHtml(text: string, ranges: readonly Span[]): Edit[] {
  const hidden: Edit[] = []
  let openComment: Edit | undefined
  for (const range of ranges) {
    const html = text.slice(range.from, range.to)
    let at = 0
    while (at < html.length) {
      if (openComment) {
        const end = commentEnd(html, at, openComment.from - range.from)
        if (end === undefined) break
        openComment.to = range.from + end
        openComment = undefined
        at = end
      }
      const start = html.indexOf('<', at)
      if (start < 0) break
      if (html.startsWith('<!--', start)) {
        // Unless this range or a later one closes it, it hides the rest of the file.
        hidden.push((openComment = { from: range.from + start, to: text.length, cause: 'comment' }))
        at = start + '<!'.length
      } else if (endOf(/<(?:[?!]|\/(?![A-Za-z]))/y, html, start)) {
        at = html.indexOf('>', start) + 1 || html.length
        hidden.push({ from: range.from + start, to: range.from + at, cause: 'markup' })
      } else {
        at = attributesEnd(html, start) ?? start + 1
      }
    }
  }
  return hidden
}

/** `-->` may share its dashes with the opener, but `--!>` may not. */
function commentEnd(html: string, from: number, opener: number): number | undefined {
  const closers = /--!?>/g
  closers.lastIndex = from
  for (let closer; (closer = closers.exec(html));) {
    if (closer[0] === '-->' || closer.index >= opener + '<!--'.length) return closers.lastIndex
  }
  return undefined
}

function attributesEnd(html: string, tagStart: number): number | undefined {
  let end: number | undefined
  for (let next = endOf(TAG_NAME, html, tagStart); next !== undefined; next = endOf(ATTRIBUTE, html, next)) end = next
  return end
}
