import { diffArrays, type ChangeObject } from 'diff'

// Lining up two very unlike texts takes quadratic time.
const PATIENCE_MILLISECONDS = 1000

/** One side's lines in place of the base's from `from` up to `to`. */
interface Edit {
  from: number
  to: number
  lines: string[]
  isMine: boolean
}

/** Both sides' changes. Where they changed the same lines, both are kept, mine first. */
export function combine(mine: string, base: string, theirs: string): string {
  const old = base.split('\n')
  const edits = [...editsOf(old, mine, true), ...editsOf(old, theirs, false)]
  edits.sort((a, b) => a.from - b.from || a.to - b.to)

  const groups: { from: number; to: number; edits: Edit[] }[] = []
  for (const edit of edits) {
    const last = groups.at(-1)
    if (last && (edit.from < last.to || last.edits.slice(-1).some((other) => isSameSpot(other, edit)))) {
      last.to = Math.max(last.to, edit.to)
      last.edits.push(edit)
    } else groups.push({ from: edit.from, to: edit.to, edits: [edit] })
  }

  const merged = groups.flatMap((group, index) => {
    const linesOf = (isMine: boolean): string[] =>
      group.edits.flatMap((edit) => (edit.isMine === isMine ? edit.lines : []))
    return [...old.slice(groups[index - 1]?.to ?? 0, group.from), ...union(linesOf(true), linesOf(false))]
  })
  return [...merged, ...old.slice(groups.at(-1)?.to ?? 0)].join('\n')
}

function partsOf(before: string[], after: string[]): ChangeObject<string[]>[] {
  return (
    diffArrays(before, after, { timeout: PATIENCE_MILLISECONDS }) ?? [
      { value: before, count: before.length, added: false, removed: true },
      { value: after, count: after.length, added: true, removed: false },
    ]
  )
}

function editsOf(old: string[], text: string, isMine: boolean): Edit[] {
  const edits: Edit[] = []
  let at = 0
  for (const { added, removed, value } of partsOf(old, text.split('\n'))) {
    const from = at
    if (!added) at += value.length
    if (!added && !removed) continue
    const lines = added ? value : []
    const last = edits.at(-1)
    if (last?.to === from) Object.assign(last, { to: at, lines: [...last.lines, ...lines] })
    else edits.push({ from, to: at, lines, isMine })
  }
  return edits
}

/** Edits that only touch are separate, unless both insert at one place or they bring the same lines. */
function isSameSpot(first: Edit, second: Edit): boolean {
  return first.to === second.from && (first.from === second.to || areAlike(first.lines, second.lines))
}

/** Blank lines and fences say nothing of whether two passages are one. */
function areAlike(a: string[], b: string[]): boolean {
  const worded = (lines: string[]): string[] => lines.filter((line) => /^(?!\s*```).*[\p{L}\p{N}]/u.test(line))
  const [first, second] = [new Set(worded(a)), worded(b)]
  const shared = second.filter((line) => first.has(line)).length
  return shared > 0 && shared * 2 >= Math.min(first.size, second.length)
}

/** Two versions of one passage have their common lines once. Two different passages stay whole. */
function union(mine: string[], theirs: string[]): string[] {
  if (mine.join('\n') === theirs.join('\n') && mine.length === theirs.length) return mine
  return areAlike(mine, theirs) ? partsOf(mine, theirs).flatMap(({ value }) => value) : [...mine, ...theirs]
}
