import { structuredPatch, type StructuredPatchHunk } from 'diff'
import { useMemo, type ReactElement } from 'react'
import type { Shown } from '../../../shared/editor'
import { ExactText } from '../../ui/exact-text'
import { count } from '../../ui/format'
import './changes.css'

const MAX_LINES = 1500

interface Props {
  before: Shown
  after: Shown
  /** Offers to take each hunk back. It is given the text as it would then be. */
  onRestore?: (text: string) => void
  /** Changes how a line is drawn, and nothing else. */
  mask?: (line: string) => string
}

const asText = ({ state, text }: Shown): string => (state === 'link' ? `a link to ${text}\n` : text)

/** The lines that differ, with a little round them. */
export function Patch({ before, after, onRestore, mask = (line) => line }: Props): ReactElement {
  const [old, now] = [asText(before), asText(after)]
  const hunks = useMemo(
    () => structuredPatch('', '', old, now, '', '', { context: 2, timeout: 2000 })?.hunks,
    [old, now],
  )
  const note = noteOn(before, after, hunks)
  const starts = hunks?.reduce((sums, { lines }) => [...sums, (sums.at(-1) ?? 0) + lines.length], [0]) ?? [0]
  const total = starts.at(-1) ?? 0

  function restore({ oldStart, oldLines, newStart, newLines }: StructuredPatchHunk): void {
    const [was, is] = [old, now].map((text) => text.split(/(?<=\n)/)) as [string[], string[]]
    const restored = was.slice(oldStart - 1, oldStart - 1 + oldLines)
    onRestore?.([...is.slice(0, newStart - 1), ...restored, ...is.slice(newStart - 1 + newLines)].join(''))
  }
  return (
    <div className="patch mono">
      {note && <p className="faint">{note}</p>}
      {hunks?.map(
        (hunk, index) =>
          (starts[index] ?? 0) < MAX_LINES && (
            <div key={hunk.oldStart} className="hunk">
              <div className="hunk-head">
                Line {hunk.newStart}
                {onRestore && (
                  <button type="button" className="link" onClick={() => restore(hunk)}>
                    Restore this part
                  </button>
                )}
              </div>
              {hunk.lines.slice(0, MAX_LINES - (starts[index] ?? 0)).map((line, at) => (
                <div key={at} className="patch-line" data-sign={line[0]}>
                  <span>{line[0] === '-' ? '−' : line[0] === '+' && '+'}</span>
                  <span>
                    <ExactText>{mask(line.slice(1)).slice(0, 2000)}</ExactText>
                  </span>
                </div>
              ))}
            </div>
          ),
      )}
      {total > MAX_LINES && <p className="faint">and {count(total - MAX_LINES, 'more line')}</p>}
    </div>
  )
}

function noteOn(before: Shown, after: Shown, hunks: unknown[] | undefined): string | undefined {
  if (after.state === 'binary') return 'It is not UTF-8 text, so its bytes are not shown.'
  if (before.state === 'binary') return 'What was there is not UTF-8 text, so it is not shown.'
  if (!hunks) return 'The two are too different to compare line by line.'
  if (hunks.length > 0) return undefined
  return before.state === after.state ? 'The text is the same.' : 'The file is empty.'
}
