import { useState, type ReactElement } from 'react'
import type { CopyAt, SectionConflict } from '../../../core'
import { MergePane } from '../../parts/code/merge-pane'
import { DiscardMerge } from '../../parts/findings/share-merge'
import { call } from '../../state/api'
import { fromHome } from '../../state/paths'
import { useAnswer } from '../../state/use-answer'
import { Choice } from '../../ui/choice'
import { CopyButton } from '../../ui/copy-button'
import { closeDialog, showDialog } from '../../ui/dialogs'
import { EmptyState } from '../../ui/empty-state'
import { PathText } from '../../ui/path-text'
import { Prose } from '../../ui/prose'
import { ScreenHeader } from '../../ui/screen-header'
import { useAction } from '../../ui/use-action'
import { reviewHere } from './actions'
import { NotKept } from './banners'
import { STALE_ON, useLibrary } from './store'
import { forgetApplied, keepTyped, mergeKey, useTyped } from './typed'

const SIDES = { theirs: 'The library’s', mine: 'This file’s', base: 'The original text' }

const leave = (): void => useLibrary.setState({ merging: undefined })

export function MergeView({ copy }: { copy: CopyAt }): ReactElement {
  const { value: conflict, error, isPending } = useAnswer('library.conflict', copy, STALE_ON)
  const key = mergeKey(copy)
  const typed = useTyped((all) => all[key])
  const action = useAction()
  const isOutdated = conflict && typed && typed.base.stamp !== conflict.stamp

  function discard(): void {
    closeDialog()
    keepTyped(key)
    leave()
  }
  function resolve({ proposal, stamp }: SectionConflict): void {
    const text = typed?.text ?? proposal
    function finish(): void {
      forgetApplied(key, text)
      leave()
    }
    action.run((signal) => reviewHere(call('library.planResolve', { ...copy, text, stamp }, { signal }), finish))
  }
  return (
    <>
      <ScreenHeader isBusy={isPending}>
        <h1>Resolve {copy.section}</h1>
        <PathText isFaint>{fromHome(copy.path)}</PathText>
        <span className="spacer" />
        {typed && (
          <button
            className="button plain"
            onClick={() => showDialog(<DiscardMerge onKeep={closeDialog} onDiscard={discard} />)}
          >
            Discard…
          </button>
        )}
        <button className="button" onClick={leave}>
          {typed ? 'Finish later' : 'Cancel'}
        </button>
        <button
          className="button primary"
          disabled={!conflict || isOutdated || action.isBusy}
          onClick={() => conflict && resolve(conflict)}
        >
          Review
        </button>
      </ScreenHeader>
      <NotKept />
      {action.error && (
        <div className="banner bad" role="alert">
          <p>
            <Prose>{action.error}</Prose>
          </p>
        </div>
      )}
      {isOutdated && (
        <div className="banner" role="alert">
          <p>The library or this file has changed since you began. Your text is kept: compare it with both again.</p>
          <button className="button" onClick={() => keepTyped(key, { text: typed.text, stamp: conflict.stamp })}>
            I have compared them
          </button>
        </div>
      )}
      {error && (
        <EmptyState
          title="This cannot be merged just now"
          isError
          actions={typed && <CopyButton text={typed.text} label="Copy my text" showsLabel />}
        >
          {typed ? `${error} Your text is kept.` : error}
        </EmptyState>
      )}
      {conflict && (
        <Texts
          conflict={conflict}
          text={typed?.text ?? conflict.proposal}
          key={conflict.stamp}
          onChange={(text) => keepTyped(key, { text, stamp: typed?.base.stamp ?? conflict.stamp })}
        />
      )}
    </>
  )
}

interface TextsProps {
  conflict: SectionConflict
  text: string
  onChange: (text: string) => void
}

function Texts({ conflict, text, onChange }: TextsProps): ReactElement {
  const [side, setSide] = useState<keyof typeof SIDES>('theirs')
  // The pane keeps its own text, so it starts anew when another window has changed the merge.
  const [shown, setShown] = useState({ text, turn: 0 })
  if (shown.text !== text) setShown({ text, turn: shown.turn + 1 })
  function type(next: string): void {
    setShown(({ turn }) => ({ text: next, turn }))
    onChange(next)
  }
  const hasBase = conflict.base !== undefined
  const options = hasBase ? SIDES : { theirs: SIDES.theirs, mine: SIDES.mine }
  return (
    <>
      <div className="filters merge-guide">
        <Choice label="Compare with" options={options as typeof SIDES} value={side} onChange={setSide} />
        <p className="faint">
          {hasBase
            ? 'The result starts with every change that merges cleanly. Where they conflict, it has this file’s text.'
            : 'The result starts as this file’s text, with none of the library’s changes.'}{' '}
          Type in it, or take a part with an arrow.
        </p>
      </div>
      <MergePane
        key={shown.turn}
        left={{ title: SIDES[side], text: conflict[side] ?? '' }}
        right={{ title: 'Result', text }}
        onChange={type}
      />
    </>
  )
}
