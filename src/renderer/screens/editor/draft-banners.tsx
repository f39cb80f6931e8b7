import type { ReactElement } from 'react'
import { useStore } from 'zustand'
import { when } from '../../ui/when'
import { attempt, useApp } from '../../state/app'
import { drafts } from '../../state/tabs'
import { useConnection } from '../../state/web-bridge'
import { showDialog } from '../../ui/dialogs'
import { Prose } from '../../ui/prose'
import type { Buffer } from './buffer'
import { OtherDraft } from './other-draft'
import { TakeAway } from '../../parts/code/take-away'

/** Unsaved text that is not safe on the disk, or a save that has had no answer. */
export function UnwrittenBanner({ buffer }: { buffer: Buffer }): ReactElement | null {
  const isSaveSlow = useStore(buffer.store, (state) => state.isSaveSlow)
  const unwritten = useStore(drafts.unwritten)
    .filter(({ draft }) => draft.path === buffer.path)
    .at(-1)
  const isLost = useConnection((state) => state.isLost)
  const keeper = useApp((state) => (state.isDesktop ? 'This window' : 'This browser'))
  if (!unwritten && !isSaveSlow) return null
  const copy = unwritten?.isInBrowser ? `${keeper} keeps a copy meanwhile.` : 'It is lost if you close this page.'
  const isAside = unwritten?.draft.isSetAside === true && !buffer.isUnsaved
  return (
    <div className="banner bad" role="alert">
      {unwritten ? (
        <p>
          <b>Your unsaved text is not kept on the disk.</b> {!isLost && <Prose>{unwritten.cause}</Prose>} {copy}
        </p>
      ) : (
        <p>
          <b>Not saved yet.</b> Foreword has not answered, and this page is still waiting.
        </p>
      )}
      <TakeAway path={buffer.path} text={() => (isAside ? unwritten.draft.text : buffer.text)} />
      {unwritten && !isLost && (
        <button className="button" onClick={() => attempt(drafts.flush().then(() => buffer.lookAtDrafts()))}>
          Try again
        </button>
      )}
    </div>
  )
}

/** The file's drafts from other windows and earlier runs, and those that were set aside. */
export function OtherDraftsBanner({ buffer }: { buffer: Buffer }): ReactElement | null {
  const { text } = useStore(buffer.store)
  const others = useStore(buffer.draft.others).filter((draft) => draft.text !== text)
  const [newest] = others
  if (!newest) return null
  const time = newest.time ? ` (${when(newest.time)})` : ''
  const one = newest.isSetAside
    ? `An earlier text is set aside${time}.`
    : `This file has other unsaved text, from another window or an earlier run${time}.`
  return (
    <div className="banner" role="note">
      <p>{others.length === 1 ? one : `This file has ${others.length} other unsaved texts.`}</p>
      <button className="button" onClick={() => showDialog(<OtherDraft buffer={buffer} others={others} />)}>
        Compare…
      </button>
    </div>
  )
}
