// Joins a file's own version of a section with the library's, heading by heading, so that no line changes its heading.
import { sectionsOf } from '../findings/sections/sections'
import { plainTitle } from '../fixes/add-section'
import { unionOf } from '../fixes/union'
import { asFile, tidied } from './markers'

/** A heading, and the text before the next one of any level. */
interface Block {
  title: string
  level: number
  heading: string
  body: string
}

function blocksOf(text: string): Block[] {
  return (sectionsOf(asFile(text)) ?? []).map(({ title, level, from, bodyFrom }, index, all) => ({
    title,
    level,
    heading: text.slice(from, bodyFrom),
    body: text.slice(bodyFrom, all[index + 1]?.from),
  }))
}

function withLines(own: string, brought: string): string {
  const [mine, theirs] = [tidied(own), tidied(brought)]
  if (mine === '') return theirs === '' ? own : `\n${theirs}\n`
  return own.replace(mine, () => unionOf(mine, theirs))
}

/** `own` begins with a heading. The library's headings take its spelling, and move to its level. */
export function joined(own: string, library: string): string {
  const blocks = blocksOf(own)
  const brought = blocksOf(library)
  const namesakeOf = ({ title }: Block, from: number): number =>
    blocks.findIndex((block, at) => at >= from && plainTitle(block.title) === plainTitle(title))
  const top = Math.min(...brought.map(({ level }) => level))
  const shift = (blocks[0]?.level ?? top) - top
  const taken = new Set<Block>()
  let next = 0
  for (const block of brought) {
    const at = [namesakeOf(block, next), namesakeOf(block, 0)].find((each) => blocks[each] && !taken.has(blocks[each]))
    const namesake = at === undefined ? undefined : blocks[at]
    if (at !== undefined && namesake) {
      namesake.body = withLines(namesake.body, block.body)
      taken.add(namesake)
      next = at + 1
      continue
    }
    const level = Math.min(6, block.level + shift)
    while ((blocks[next]?.level ?? 0) > level) next++
    const heading = shift === 0 ? block.heading : `${'#'.repeat(level)} ${block.title}\n`
    const added = { ...block, level, heading, body: `${block.body.trimEnd()}\n\n`.replace(/^\n\n$/, '\n') }
    const before = blocks[next - 1]
    if (before && !`\n${before.body}`.endsWith('\n\n')) before.body += '\n'
    blocks.splice(next++, 0, added)
    taken.add(added)
  }
  const opening = library.slice(0, sectionsOf(asFile(library))?.[0]?.from)
  return tidied(opening + blocks.map(({ heading, body }) => heading + body).join(''))
}
