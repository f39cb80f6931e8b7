import { useState, type ReactElement } from 'react'
import type { Union } from '../../../core'
import { Dialog } from '../../ui/dialog'
import { count } from '../../ui/format'
import { MergePane } from '../code/merge-pane'

interface Props {
  names: { source: string; other: string }
  union: Union
  onDone: (text: string, dropped: string[]) => void
  onCancel: () => void
}

export const linesOf = (text: string): Set<string> => new Set(text.split('\n').flatMap((line) => line.trim() || []))

/** Enough to know a line by. A long word may be a credential. */
const glimpseOf = (line = ''): string => line.replace(/(\S{4})\S{16,}/g, '$1…').replace(/(?<=^.{60}).+/, '…')

/** Starts with every line of both files. A line that the user takes out has to be dropped in so many words. */
export function ShareMerge({ names, union, onDone, onCancel }: Props): ReactElement {
  const [text, setText] = useState(union.text)
  const [agreed, setAgreed] = useState<readonly string[]>([])
  const [isLeaving, setIsLeaving] = useState(false)
  const kept = linesOf(text)
  const missing = [...linesOf(`${union.text}\n${union.other}`)].filter((line) => !kept.has(line))
  const agreedLines = new Set(agreed)
  const isSettled = missing.every((line) => agreedLines.has(line))

  if (isLeaving) return <DiscardMerge onKeep={() => setIsLeaving(false)} onDiscard={onCancel} />
  return (
    <Dialog
      title={`Merge \`${names.other}\` into \`${names.source}\``}
      about={`The right side starts with every line of both files, and you can edit it. \`${names.other}\` is then replaced by it.`}
      size="large"
      actions={
        <button className="button primary" disabled={!isSettled}>
          Done merging
        </button>
      }
      onClose={() => (text === union.text ? onCancel() : setIsLeaving(true))}
      onSubmit={() => isSettled && onDone(text, missing)}
    >
      <div className="share-merge">
        <MergePane
          left={{ title: names.other, text: union.other }}
          right={{ title: `${names.source}, merged`, text }}
          onChange={setText}
        />
      </div>
      {missing.length === 0 ? (
        <p className="share-outcome faint">Every line of both files is kept.</p>
      ) : (
        <label className="share-outcome warning check">
          <input type="checkbox" checked={isSettled} onChange={() => setAgreed(isSettled ? [] : missing)} />
          <span className="clip">
            Drop {count(missing.length, 'line')} that you removed or reworded: <code>{glimpseOf(missing[0])}</code>
            {missing.length > 1 && ', and more that the review lists'}
          </span>
        </label>
      )}
    </Dialog>
  )
}

export function DiscardMerge({ onKeep, onDiscard }: { onKeep: () => void; onDiscard: () => void }): ReactElement {
  return (
    <Dialog
      title="Discard this merge?"
      about="It has not been written to any file."
      cancel="Keep merging"
      actions={<button className="button dangerous">Discard</button>}
      onClose={onKeep}
      onSubmit={onDiscard}
    />
  )
}
