import type { ReactElement } from 'react'
import { useStore } from 'zustand'
import { MergePane } from '../../parts/code/merge-pane'
import type { Buffer } from './buffer'
import { combine } from './merge'

/** The file changed on the disk under unsaved text. Edits on the right go to the draft, so they are kept too. */
export function Conflict({ buffer }: { buffer: Buffer }): ReactElement {
  const { file } = useStore(buffer.store)
  const keepBoth = (): void => buffer.resolve(combine(buffer.text, buffer.base.text, file.text))
  const cause =
    buffer.text === buffer.base.text
      ? 'This file changed on the disk, so the text that you had open is kept here.'
      : 'This file changed on the disk while you had unsaved text.'
  const kept = file.notKept
    ? 'History does not have the disk’s version, so it is set aside if the file changes again.'
    : 'Whatever you choose, history keeps the disk’s version.'
  return (
    <>
      <div className="banner" role="alert">
        <p>
          {cause} {kept}
        </p>
        <button className="button" onClick={() => buffer.resolve(buffer.text)}>
          Keep my text
        </button>
        <button
          className="button"
          title="Your text is set aside, and can be opened again"
          onClick={() => buffer.takeDisk()}
        >
          Take the disk’s
        </button>
        <button className="button primary" onClick={keepBoth}>
          Combine both
        </button>
      </div>
      <MergePane
        // Opening another draft changes the right text, which the pane would not take by itself.
        key={buffer.draft.id}
        left={{ title: 'On the disk', text: file.text }}
        right={{ title: 'Your text', text: buffer.text }}
        onChange={(text) => buffer.replace(text)}
      />
    </>
  )
}
