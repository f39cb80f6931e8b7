// Where a section's own text can be divided, so that its opening stays and the rest moves.
import { framesOf } from '../../findings/sections/frames'
import { isInside, markdownOf, sectionsOf, type Section } from '../../findings/sections/sections'
import type { SourceFile } from '../../text/source-file'

const ITEM = /^(?:[-*+]|\d+[.)]) /
/** A line that only leads in to the next block: it ends with a colon, or is all bold. */
const LEAD_IN = /:\**$|^\*\*[^*]+\*\*$/

/** The starts of its paragraphs and of the outer items of its lists, but for the first, as far as its first subheading. */
export function breaksIn(file: SourceFile, section: Section): number[] {
  const end = sectionsOf(file)?.find((each) => isInside(each, section))?.from ?? section.to
  const breaks: number[] = []
  let [from, last, isAfterGap] = [section.bodyFrom, '', false]
  for (const line of file.text.slice(from, end).split('\n')) {
    const isBlock = (isAfterGap || ITEM.test(line)) && /\S/.test(markdownOf(file).charAt(from))
    const isFramed = framesOf(file).some(({ opens, closes }) => opens > section.from && opens < from && from <= closes)
    if (isBlock && !isFramed && last !== '' && !LEAD_IN.test(last)) breaks.push(from)
    isAfterGap = line.trim() === ''
    last = line.trim() || last
    from += line.length + 1
  }
  return breaks
}
