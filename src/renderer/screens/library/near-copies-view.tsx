import { useState, type ReactElement } from 'react'
import type { NearCopies } from '../../../core'
import { Patch } from '../../parts/changes/patch'
import { call } from '../../state/api'
import { baseName, relativeTo } from '../../state/paths'
import { useAnswer } from '../../state/use-answer'
import { Badge } from '../../ui/badge'
import { Dialog } from '../../ui/dialog'
import { closeDialog, showDialog } from '../../ui/dialogs'
import { EmptyState } from '../../ui/empty-state'
import { count, list } from '../../ui/format'
import { Select } from '../../ui/select'
import { useAction } from '../../ui/use-action'
import { reviewHere } from './actions'
import { NameField, withoutEnding } from './dialogs'
import { useLibrary } from './store'
import { TextBlock } from './text-block'

type NearCopy = NearCopies['copies'][number]

const projectsOf = (copies: NearCopy[]): string =>
  list([...new Set(copies.map(({ project }) => project))].map(baseName))
const keyOf = ({ path, line }: NearCopy): string => `${path}:${line}`

export function NearCopiesView(): ReactElement {
  const { value: groups, error } = useAnswer('library.nearCopies', null, 'projects.changed')
  if (error)
    return (
      <EmptyState title="Your projects cannot be compared" isError>
        {error}
      </EmptyState>
    )
  if (!groups) return <EmptyState title="Comparing your projects…" />
  if (groups.length === 0)
    return (
      <EmptyState title="No near-copies">
        A section shows here if it is not shared yet, and two projects have it under one heading with at least half of
        its lines in common.
      </EmptyState>
    )
  return (
    <div className="page">
      <section aria-labelledby="near-heading">
        <h2 id="near-heading">Similar in several projects</h2>
        <p className="faint">These are not kept in sync yet. Sharing one does not change any project’s wording.</p>
        <ul className="card">
          {groups.map((group) => (
            <li key={group.copies.map(keyOf)[0]} className="line-up" aria-label={group.title}>
              <div className="stack spacer">
                <b className="clip">{group.title}</b>
                <span className="faint clip">
                  {count(group.projects, 'project')}: {projectsOf(group.copies)}
                </span>
              </div>
              <Badge tone={group.versions > 1 ? 'warn' : 'quiet'}>
                {group.versions > 1 ? count(group.versions, 'version') : 'the same text'}
              </Badge>
              <button className="button" onClick={() => showDialog(<MakeShared group={group} />)}>
                Make one shared…
              </button>
            </li>
          ))}
        </ul>
      </section>
    </div>
  )
}

interface Choices {
  name: string
  /** Of the text that goes to the library. */
  stamp?: string
  leftOut: string[]
}

function MakeShared({ group, initial }: { group: NearCopies; initial?: Choices }): ReactElement {
  const [choices, setChoices] = useState(initial ?? { name: group.name, leftOut: [] })
  const { name, leftOut } = choices
  const { run, isBusy, error } = useAction()
  const [commonest] = group.copies as [NearCopy]
  const source = group.copies.find(({ stamp }) => stamp === choices.stamp) ?? commonest
  const versions = [...new Set(group.copies.map(({ stamp }) => stamp))].map((stamp) => {
    const holders = projectsOf(group.copies.filter((copy) => copy.stamp === stamp))
    return [stamp, `The text in ${holders}`] as const
  })
  const toggle = (key: string): void =>
    setChoices({ ...choices, leftOut: leftOut.includes(key) ? leftOut.filter((k) => k !== key) : [...leftOut, key] })

  function plan(signal: AbortSignal): Promise<unknown> {
    const named = ({ project, path, line, stamp }: NearCopy): Omit<NearCopy, 'text'> => ({ project, path, line, stamp })
    const copies = group.copies.filter((copy) => !leftOut.includes(keyOf(copy))).map(named)
    return reviewHere(
      call('library.planShare', { name, source: named(source), copies }, { signal }),
      () => useLibrary.setState({ view: 'sections', selection: { section: withoutEnding(name) } }),
      () => showDialog(<MakeShared group={group} initial={choices} />),
    )
  }
  return (
    <Dialog
      title={`Make “${group.title}” shared`}
      about="One text goes to the library. Each ticked copy gets marker comments, and keeps its own wording."
      size="medium"
      actions={
        <button className="button primary" disabled={isBusy || name.trim() === ''}>
          Review
        </button>
      }
      error={error}
      onClose={closeDialog}
      onSubmit={() => run(plan)}
    >
      <NameField name={name} onChange={(next) => setChoices({ ...choices, name: next })} />
      {versions.length > 1 && (
        <div className="line-up">
          <Select
            label="The library’s text"
            options={versions}
            value={source.stamp}
            onChange={(stamp) => setChoices({ ...choices, stamp })}
          />
        </div>
      )}
      <TextBlock>{source.text}</TextBlock>
      <ul className="card near-copies">
        {group.copies.map((copy) => (
          <li key={keyOf(copy)}>
            <label className="check">
              <input type="checkbox" checked={!leftOut.includes(keyOf(copy))} onChange={() => toggle(keyOf(copy))} />
              <b className="clip">{baseName(copy.project)}</b>
              <span className="faint mono clip spacer">{relativeTo(copy.project, copy.path)}</span>
              <small className="faint">{copy.stamp === source.stamp ? 'the same' : 'differs'}</small>
            </label>
            {copy.stamp !== source.stamp && (
              <Patch before={{ state: 'text', text: source.text }} after={{ state: 'text', text: copy.text }} />
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  )
}
