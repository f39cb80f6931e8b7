// The three-way merge of text, line by line. A conflict is a value: no marker is ever put in the text.
import { diffArrays } from 'diff'

// Lining up two very unlike texts takes quadratic time. A count, unlike a timeout, gives every machine the same answer.
const MAX_EDIT_LENGTH = 2000

/** `mine` and `theirs` both began as `base`. Give all three the same line ends. */
export interface Sides {
  base: string
  mine: string
  theirs: string
}

/** With a conflict, `parts` is the text in order: what merged, and the three sides of each passage that did not. */
export type Merged = { isClean: true; text: string } | { isClean: false; parts: (string | Sides)[] }

/** Lines in place of the base's from `from` up to `to`. */
interface Edit {
  from: number
  to: number
  lines: string[]
  side: 'mine' | 'theirs'
}

interface Passage {
  from: number
  to: number
  edits: Edit[]
}

/** Both sides' changes. Unlike git, it takes changes to neighbouring lines, which in a list of rules are unrelated. */
export function mergeText(sides: Sides): Merged {
  const { base, mine, theirs } = sides
  if (mine === base || mine === theirs) return { isClean: true, text: theirs }
  if (theirs === base) return { isClean: true, text: mine }

  const old = linesOf(base)
  const parts: (string | Sides)[] = []
  let done = 0
  for (const passage of passagesOf([...editsOf(old, sides, 'mine'), ...editsOf(old, sides, 'theirs')])) {
    const [before, own, other] = [undefined, 'mine', 'theirs'].map((side) => textOf(old, passage, side))
    const three = { base: before ?? '', mine: own ?? '', theirs: other ?? '' }
    const agreed = own === before || own === other ? three.theirs : other === before ? three.mine : three
    parts.push(old.slice(done, passage.from).join(''), agreed)
    done = passage.to
  }
  parts.push(old.slice(done).join(''))
  if (!parts.every((part) => typeof part === 'string')) return { isClean: false, parts: parts.filter(Boolean) }

  const endsLine = (mine.endsWith('\n') === base.endsWith('\n') ? theirs : mine).endsWith('\n')
  return { isClean: true, text: endsLine ? parts.join('') : parts.join('').replace(/\n$/, '') }
}

/** Each with its line end, which the last one is given so that nothing is joined to it. */
function linesOf(text: string): string[] {
  return text === '' ? [] : (text.endsWith('\n') ? text : `${text}\n`).split(/(?<=\n)/)
}

function editsOf(old: string[], sides: Sides, side: Edit['side']): Edit[] {
  const now = linesOf(sides[side])
  const changes = diffArrays(old, now, { maxEditLength: MAX_EDIT_LENGTH })
  if (!changes) return [{ from: 0, to: old.length, lines: now, side }]
  const edits: Edit[] = []
  let at = 0
  for (const { added, removed, value } of changes) {
    const from = at
    if (!added) at += value.length
    if (!added && !removed) continue
    const lines = added ? value : []
    const last = edits.at(-1)
    if (last?.to === from) Object.assign(last, { to: at, lines: [...last.lines, ...lines] })
    else edits.push({ from, to: at, lines, side })
  }
  return edits
}

function passagesOf(edits: Edit[]): Passage[] {
  const passages: Passage[] = []
  for (const edit of edits.sort((a, b) => a.from - b.from || a.to - b.to)) {
    const last = passages.at(-1)
    if (last && (edit.from < last.to || last.edits.some((other) => isSameSpot(other, edit)))) {
      last.to = Math.max(last.to, edit.to)
      last.edits.push(edit)
    } else passages.push({ from: edit.from, to: edit.to, edits: [edit] })
  }
  return passages
}

/** Edits that only touch are separate, unless both insert at one place or they bring the same line. */
function isSameSpot(first: Edit, second: Edit): boolean {
  if (first.to !== second.from) return false
  const brought = new Set(first.lines)
  return first.from === second.to || second.lines.some((line) => line.trim() !== '' && brought.has(line))
}

/** The passage as one side has it, or with no side as the base does. */
function textOf(old: string[], { from, to, edits }: Passage, side?: string): string {
  let [text, at] = ['', from]
  for (const edit of edits.filter((each) => each.side === side)) {
    text += old.slice(at, edit.from).join('') + edit.lines.join('')
    at = edit.to
  }
  return text + old.slice(at, to).join('')
}
