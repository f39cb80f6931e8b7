import type { ReactElement } from 'react'
import { useStore } from 'zustand'
import { MergePane } from '../../parts/code/merge-pane'
import type { Buffer } from './buffer'
import { combine } from './merge'

/** The file changed on the disk under unsaved text. Edits on the right go to the draft, so they are kept too. */
export function Conflict({ buffer }: { buffer: Buffer }): ReactElement {
  const { file } = useStore(buffer.store)
  const keepBoth = (): void =>
    buffer.resolve(combine(buffer.text, buffer.base.text, file.text) ?? `${buffer.text}\n${file.text}`)
  return (
    <>
      <div className="banner" role="alert">
        <p>
          This file changed on the disk while you had unsaved text. Whatever you choose, history keeps the disk’s
          version.
        </p>
        <button className="button" onClick={() => buffer.resolve(buffer.text)}>
          Keep my text
        </button>
        <button className="button" title="Undo brings your text back" onClick={() => buffer.resolve(file.text)}>
          Take the disk’s
        </button>
        <button className="button primary" onClick={keepBoth}>
          Combine both
        </button>
      </div>
      <MergePane
        left={{ title: 'On the disk', text: file.text }}
        right={{ title: 'Your text', text: buffer.text }}
        onChange={(text) => buffer.replace(text)}
      />
    </>
  )
}
