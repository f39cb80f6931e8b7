import { diffArrays } from 'diff'
import type { Text } from '../text/text'

const MAX_MILLISECONDS = 1000

export interface DiffLine {
  text: string
  /** The file that the line comes from; absent for a wrapper line. */
  source?: string
  line?: number
}

export interface DiffRow {
  left?: DiffLine
  right?: DiffLine
  isSame: boolean
}

export interface LineDiff {
  rows: DiffRow[]
  /** True when the texts were too unlike to line up in time, and are shown as wholly different. */
  gaveUp: boolean
}

/** Two sides, each of texts that follow one another. */
export function diffTexts(left: readonly Text[], right: readonly Text[], withWrappers: boolean): LineDiff {
  const linesIn = (texts: readonly Text[]): DiffLine[] => texts.flatMap((text) => linesOf(text, withWrappers))
  return diffLines(linesIn(left), linesIn(right))
}

export function diffLines(before: readonly DiffLine[], after: readonly DiffLine[]): LineDiff {
  const texts = (lines: readonly DiffLine[]): string[] => lines.map(({ text }) => text)
  const changes = diffArrays(texts(before), texts(after), { timeout: MAX_MILLISECONDS })

  const rows: DiffRow[] = []
  let [onLeft, onRight] = [0, 0]
  function addRows(leftCount: number, rightCount: number, isSame: boolean): void {
    for (let row = 0; row < Math.max(leftCount, rightCount); row++) {
      rows.push({
        left: row < leftCount ? before[onLeft++] : undefined,
        right: row < rightCount ? after[onRight++] : undefined,
        isSame,
      })
    }
  }
  let [removed, added] = changes ? [0, 0] : [before.length, after.length]
  for (const change of changes ?? []) {
    if (change.removed) removed += change.count
    else if (change.added) added += change.count
    else {
      addRows(removed, added, false)
      addRows(change.count, change.count, true)
      removed = added = 0
    }
  }
  addRows(removed, added, false)
  return { rows, gaveUp: !changes }
}

function linesOf({ segments }: Text, withWrappers: boolean): DiffLine[] {
  const lines: DiffLine[] = []
  let current: DiffLine = { text: '' }
  for (const segment of segments) {
    segment.text.split('\n').forEach((text, index, parts) => {
      const endsLine = index < parts.length - 1
      current.text += text
      if (segment.kind !== 'wrapper' && !current.source && (text !== '' || (endsLine && current.text === ''))) {
        current = { text: current.text, source: segment.file.path, line: segment.file.lineAt(segment.from) + index }
      }
      if (!endsLine) return
      lines.push(current)
      current = { text: '' }
    })
  }
  if (current.text !== '') lines.push(current)
  return withWrappers ? lines : lines.filter(({ source }) => source !== undefined)
}
