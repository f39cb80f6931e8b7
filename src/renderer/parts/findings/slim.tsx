import { useState, type ReactElement } from 'react'
import type { ChosenMove, OutlineRow, Slimming } from '../../../core'
import type { Input } from '../../../shared/api'
import { call } from '../../state/api'
import { useAnswer } from '../../state/use-answer'
import { Badge } from '../../ui/badge'
import { Dialog } from '../../ui/dialog'
import { closeDialog, showDialog } from '../../ui/dialogs'
import { compact, count, number } from '../../ui/format'
import { PathText } from '../../ui/path-text'
import { Prose } from '../../ui/prose'
import { staleProps } from '../../ui/stale'
import { useAction } from '../../ui/use-action'
import { review } from '../changes/review'
import './slim.css'

type File = Slimming['files'][number]

interface Props {
  selection: Omit<Input<'sections.slimming'>, 'moves'>
  /** What to come back to from a review that was cancelled. */
  resumed?: ChosenMove[]
}

const holds = (outer: OutlineRow, line: number): boolean => line > outer.line && line <= outer.lastLine

/** Proposes sections to move so that cut files fit, for the user to alter. */
export default function Slim({ selection, resumed }: Props): ReactElement {
  // Not asked again when the disk changes: the plan is refused if a file has moved on from what was shown.
  const proposal = useAnswer('sections.slimming', selection, 'templates.changed')
  const [own, setOwn] = useState(resumed)
  const altered = useAnswer('sections.slimming', own && { ...selection, moves: own }, 'templates.changed')
  const { run, isBusy, error } = useAction()
  const moves = own ?? proposal.value?.moves ?? []
  const outcome = own
    ? (altered.value ?? altered.earlier ?? (altered.error ? undefined : proposal.value))
    : proposal.value
  const files = proposal.value?.files ?? []
  const chosenIn = ({ path, rows }: File): OutlineRow[] =>
    rows.filter(({ line }) => moves.some((move) => move.path === path && move.line === line))

  function toggle(file: File, row: OutlineRow): void {
    const { path, stamp } = file
    const others = moves.filter((move) => move.path !== path || (move.line !== row.line && !holds(row, move.line)))
    const proposed = proposal.value?.moves.find((move) => move.path === path && move.line === row.line)
    const move = proposed ?? { path, stamp, line: row.line, to: { kind: 'page' } }
    setOwn(chosenIn(file).includes(row) ? others : [...others, move])
  }
  const canReview = moves.length > 0 && !isBusy
  function submit(): void {
    const resume = (): void => showDialog(<Slim selection={selection} resumed={own} />)
    if (canReview) run((signal) => review(call('sections.planMove', { moves }, { signal }), undefined, resume))
  }

  return (
    <Dialog
      title="Move sections to files of their own"
      about="Each ticked section goes to a page, and its heading stays with a link. For a subfolder, a rule or a skill, use the editor’s outline."
      size="large"
      actions={
        <>
          <button type="button" className="button" disabled={!own} onClick={() => setOwn(undefined)}>
            Back to the proposal
          </button>
          <button className="button primary" disabled={!canReview}>
            Review
          </button>
        </>
      }
      error={proposal.error ?? altered.error ?? error}
      onClose={closeDialog}
      onSubmit={submit}
    >
      {proposal.isPending && (
        <div className="slim">
          <p className="faint" role="status">
            Choosing sections…
          </p>
        </div>
      )}
      {proposal.value && (
        <div className="slim">
          <div className="slim-files">
            {files.map((file) => (
              <Sections
                key={file.path}
                file={file}
                chosen={chosenIn(file)}
                fromLine={moves.find((move) => move.path === file.path)?.fromLine}
                onToggle={(row) => toggle(file, row)}
              />
            ))}
          </div>
          <section className="slim-outcome" aria-label="Outcome" tabIndex={0} {...staleProps(altered.isPending)}>
            {outcome && <Outcome outcome={outcome} />}
          </section>
        </div>
      )}
    </Dialog>
  )
}

function Outcome({ outcome: { cleared, left, notes, moves, tokens } }: { outcome: Slimming }): ReactElement {
  return (
    <>
      <div role="status">
        <h3>
          Clears {number(cleared)} of {count(cleared + left.length, 'cut')}
        </h3>
        <p className="faint">
          Moves {count(moves.length, 'section')}, about {count(tokens, 'token')}.
        </p>
      </div>
      {left.slice(0, 3).map((cut, index) => (
        <Left key={index} cut={cut} />
      ))}
      {left.length > 3 && (
        <details>
          <summary>{count(left.length - 3, 'more cut')}</summary>
          {left.slice(3).map((cut, index) => (
            <Left key={index} cut={cut} />
          ))}
        </details>
      )}
      {notes.map((note) => (
        <p key={note}>
          <Prose>{note}</Prose>
        </p>
      ))}
    </>
  )
}

function Left({ cut: { message, why = '' } }: { cut: Slimming['left'][number] }): ReactElement {
  return (
    <p className="warning">
      <Prose>{`${message} ${why}`}</Prose>
    </p>
  )
}

interface SectionsProps {
  file: File
  chosen: OutlineRow[]
  /** Where the move of the whole file begins, if its opening stays. */
  fromLine?: number
  onToggle: (row: OutlineRow) => void
}

function Sections({ file: { shown, rows }, chosen, fromLine, onToggle }: SectionsProps): ReactElement {
  const [isOpen, setIsOpen] = useState(chosen.length > 0)
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>
        <span className="line-up">
          <PathText>{shown}</PathText>
          <span className="spacer" />
          <small className="faint">{chosen.length > 0 ? `${chosen.length} ticked` : 'stays as it is'}</small>
        </span>
      </summary>
      {rows.map((row) => {
        const isWithin = chosen.some((outer) => holds(outer, row.line))
        return (
          <label key={row.line} className="check" style={{ paddingLeft: 16 + row.depth * 16 }}>
            <input
              type="checkbox"
              checked={isWithin || chosen.includes(row)}
              disabled={isWithin || row.hasImport || row.whyFixed !== undefined}
              onChange={() => onToggle(row)}
            />
            <span className="clip" title={row.title}>
              {row.title}
            </span>
            {row.isWholeFile && (
              <Badge tone={chosen.includes(row) ? 'warn' : 'quiet'}>
                {fromLine ? `from line ${number(fromLine)}` : 'whole file'}
              </Badge>
            )}
            {row.isMandatory && (!row.isWholeFile || rows.length === 1) && (
              <Badge tone="warn">has mandatory text</Badge>
            )}
            {row.hasImport && <Badge tone="quiet">holds an import</Badge>}
            {row.isManaged && <Badge tone="quiet">written by a tool</Badge>}
            {row.whyFixed && <Badge tone="quiet">{row.whyFixed}</Badge>}
            <span className="spacer" />
            <span className="faint">{compact(row.tokens)} tokens</span>
          </label>
        )
      })}
    </details>
  )
}
