// A line of a template whose field is never filled in, such as `- Format:`, would be sent to agents as it is.
import { MapMode, StateEffect, StateField, type EditorState, type Line, type Text } from '@codemirror/state'
import type { Filled } from '../../../../core'

/** A line as the template made it. Once it reads otherwise, it is the user's. */
interface Made {
  from: number
  text: string
}

/** A bullet, a label or both, and nothing after them. What holds a sentence or code is more than a label. */
const STUB = /^\s*(?:(?:[-*+]|\d+[.)])(?:\s|$))?(?:(?:[^.!?;:`。]|\.(?=\w))*:)?\s*(?:``\s*)?$/
const ITEM = /^\s*(?:[-*+]|\d+[.)])(?:\s|$)/
const FRONT_MATTER = /^---\n[^]*?\n---(?:\n|$)/

const levelOf = (text: string): number => /^(#{1,6}) /.exec(text)?.[1]?.length ?? 0
const indentOf = (text: string): number => text.search(/\S/)

const addMade = StateEffect.define<Made[]>()
export const forgetStubs = StateEffect.define()

export const stubs = StateField.define<Made[]>({
  create: () => [],
  update(current, { effects, changes }) {
    if (effects.some((effect) => effect.is(forgetStubs))) return []
    // The note of a deleted line would otherwise slide onto a line of the user's that reads the same.
    const moved = current
      .filter(({ from }) => changes.mapPos(from, 1, MapMode.TrackAfter) !== null)
      .map(({ from, text }) => ({ from: changes.mapPos(from, 1), text }))
    return [...moved, ...effects.flatMap((effect) => (effect.is(addMade) ? effect.value : []))]
  },
})

/** Notes the stubs and headings of a template that is put in at `start`. Front matter needs its keys, so it has none. */
export function noteStubs({ text, fields }: Filled, start: number): StateEffect<Made[]> {
  const bodyAt = FRONT_MATTER.exec(text)?.[0].length ?? 0
  const made = [...text.matchAll(/^.+$/gm)].flatMap(({ 0: line, index }) => {
    const own = fields.filter(({ from }) => from >= index && from <= index + line.length)
    const isStub = own.length > 0 && own.every(({ from, to }) => from === to) && /\S/.test(line) && STUB.test(line)
    return index >= bodyAt && (isStub || levelOf(line) > 0) ? { from: start + index, text: line } : []
  })
  return addMade.of(made)
}

/** The ranges to delete: each untouched stub, and each heading that had only those under it. */
export function unfilled(state: EditorState): { ranges: { from: number; to: number }[]; count: number } {
  const { doc } = state
  const untouched = state.field(stubs).flatMap(({ from, text }) => {
    const line = doc.lineAt(from)
    return line.from === from && line.text === text ? line : []
  })
  const gone = new Set<number>()
  let count = 0
  // From the end, so that what lies under a line is settled before it.
  for (const line of untouched.sort((a, b) => b.from - a.from)) {
    if (gone.has(line.number)) continue
    const next = nextKept(doc, line, gone)
    const end = next?.number ?? doc.lines + 1
    const between = Array.from({ length: end - line.number }, (_, index) => line.number + index)
    const level = levelOf(line.text)
    if (level === 0 && !leadsTo(line, next)) {
      gone.add(line.number)
      count++
    }
    const isLeftEmpty = between.some((each) => gone.has(each)) && (!next || (levelOf(next.text) || 7) <= level)
    if (level > 0 && isLeftEmpty) for (const each of between) gone.add(each)
  }
  // No blank lines are left hanging at the end.
  if (gone.has(doc.lines))
    for (let at = doc.lines; at > 0 && (gone.has(at) || doc.line(at).length === 0); at--) gone.add(at)
  const ranges = [...gone]
    .map((each) => doc.line(each))
    .map(({ from, to }) => ({ from, to: Math.min(doc.length, to + 1) }))
  return { ranges, count }
}

function nextKept(doc: Text, { number }: Line, gone: ReadonlySet<number>): Line | undefined {
  for (let at = number + 1; at <= doc.lines; at++)
    if (!gone.has(at) && /\S/.test(doc.line(at).text)) return doc.line(at)
  return undefined
}

/** Whether the field may have been answered on the lines below. */
function leadsTo({ text }: Line, next: Line | undefined): boolean {
  if (!next || levelOf(next.text) > 0) return false
  return !(ITEM.test(text) && ITEM.test(next.text) && indentOf(next.text) <= indentOf(text))
}
