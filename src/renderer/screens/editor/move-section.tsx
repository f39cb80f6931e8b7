import { useState, type ReactElement } from 'react'
import { useStore } from 'zustand'
import type { MoveOption, OutlineRow } from '../../../core'
import type { Input } from '../../../shared/api'
import { review } from '../../parts/changes/review'
import { PathField } from '../../parts/pickers/path-field'
import { call } from '../../state/api'
import { agentInfo, attempt } from '../../state/app'
import { useAnswer } from '../../state/use-answer'
import { Badge, type Tone } from '../../ui/badge'
import { Choice } from '../../ui/choice'
import { Dialog } from '../../ui/dialog'
import { closeDialog, showDialog } from '../../ui/dialogs'
import { count, list, number } from '../../ui/format'
import { PathText } from '../../ui/path-text'
import { Prose } from '../../ui/prose'
import { Select } from '../../ui/select'
import { Stale } from '../../ui/stale'
import { useAction } from '../../ui/use-action'
import type { Buffer } from './buffer'

type Destination = Input<'sections.options'>['to']
type Arrival = MoveOption['arrivals'][number]
export type Kind = Destination['kind']
type Fields = Record<'folder' | 'name' | 'pattern' | 'description', string>

export const DESTINATIONS: Record<Kind, string> = {
  folder: 'Subfolder’s file',
  rule: 'Scoped rule',
  skill: 'Skill',
  page: 'Linked page',
}

const HOWS: Record<Arrival['how'], [Tone, string]> = {
  sent: ['good', 'sent'],
  offered: ['info', 'offered'],
  'in-part': ['bad', 'cut'],
  linked: ['warn', 'link only'],
  never: ['quiet', 'not sent'],
}

interface Props {
  buffer: Buffer
  /** The text that the row is of. */
  text: string
  row: OutlineRow
  kind: Kind
  subfolders: string[]
  /** What to come back to from a review that was cancelled. */
  resumed?: { fields: Fields; picked?: string }
}

function firstFields({ title }: OutlineRow): Fields {
  const words = title.toLowerCase().match(/[a-z\d]+/g) ?? ['notes']
  const name = words.slice(0, 4).join('-').slice(0, 60).replace(/-$/, '')
  return { folder: '', pattern: '', name, description: `Use when the task concerns: ${title}` }
}

/** Undefined while a field is empty. */
function destinationOf(kind: Kind, { folder, name, pattern, description }: Fields): Destination | undefined {
  const all = {
    folder: { kind: 'folder', folder },
    rule: { kind: 'rule', name, pattern },
    skill: { kind: 'skill', name, description },
    page: { kind: 'page' },
  } as const
  return Object.values(all[kind]).every((each) => each.trim() !== '') ? all[kind] : undefined
}

export function MoveSection(props: Props): ReactElement {
  const { buffer, text, row, subfolders, resumed } = props
  const { file, isUnsaved, hasConflict } = useStore(buffer.store)
  const [kind, setKind] = useState(props.kind)
  const [fields, setFields] = useState(resumed?.fields ?? firstFields(row))
  const [picked, setPicked] = useState(resumed?.picked)
  const { run, isBusy, error } = useAction()
  // Only saved text is moved, so that undoing the move brings back all that was typed.
  const isSaved = !isUnsaved && file.text === text
  const to = destinationOf(kind, fields)
  const move = isSaved && to ? { path: file.path, stamp: file.stamp, line: row.line, to } : undefined
  const { value, earlier, error: refusal, isPending } = useAnswer('sections.options', move)
  const options = value ?? earlier
  const option = options?.find((each) => each.file === picked) ?? options?.[0]
  const mustSave = isUnsaved && !hasConflict
  const canReview = move && value && !isBusy

  function submit(): void {
    if (mustSave) return run(() => buffer.save())
    if (!canReview) return
    const chosen = { ...move, to: move.to.kind === 'page' ? move.to : { ...move.to, file: option?.file } }
    const resume = (): void => showDialog(<MoveSection {...props} kind={kind} resumed={{ fields, picked }} />)
    run((signal) =>
      review(call('sections.planMove', { moves: [chosen] }, { signal }), () => attempt(buffer.refresh()), resume),
    )
  }
  const field = (key: keyof Fields, label: string, placeholder: string): ReactElement => (
    <label className="field">
      {label}
      <input
        value={fields[key]}
        placeholder={placeholder}
        maxLength={1000}
        autoFocus={key !== 'name' && kind === props.kind}
        onChange={({ target }) => setFields({ ...fields, [key]: target.value })}
      />
    </label>
  )

  return (
    <Dialog
      title={`Move “${row.title}”`}
      about={`Lines ${number(row.line)} to ${number(row.lastLine)}, about ${count(row.tokens, 'token')}. The heading stays, with a link under it.`}
      size="medium"
      actions={
        <button className="button primary" disabled={mustSave ? isBusy : !canReview}>
          {mustSave ? 'Save and go on' : 'Review'}
        </button>
      }
      error={error ?? (kind === 'folder' ? undefined : refusal)}
      onClose={closeDialog}
      onSubmit={submit}
    >
      <div>
        <Choice label="Move it to" options={DESTINATIONS} value={kind} onChange={setKind} />
      </div>
      {kind !== 'page' && (
        <div className="move-fields">
          {kind === 'folder' ? (
            <PathField
              label="Folder"
              showsLabel
              value={fields.folder}
              placeholder={subfolders[0] ?? 'src'}
              maxLength={1000}
              autoFocus={kind === props.kind}
              list="subfolders"
              refusal={refusal}
              onChange={(folder) => setFields({ ...fields, folder })}
            />
          ) : (
            field('name', 'Name', '')
          )}
          {kind === 'rule' && field('pattern', 'For files', 'src/**/*.ts')}
          {kind === 'skill' && field('description', 'Description', 'When to use it')}
          <datalist id="subfolders">
            {subfolders.slice(0, 500).map((each) => (
              <option key={each} value={each} />
            ))}
          </datalist>
        </div>
      )}
      {mustSave && (
        <p className="warning">This file has unsaved text. Save it first, so that undoing the move brings it back.</p>
      )}
      {!mustSave && !isSaved && (
        <p className="warning">The file has changed. Close this, and pick the section again.</p>
      )}
      {isSaved && !to && <p className="faint">Fill this in to see when each agent would get the text.</p>}
      {options && option && (
        <Stale when={isPending}>
          <div className="line-up">
            <span className="faint unbroken">{option.exists ? 'Added to' : 'New file'}</span>
            {options.length > 1 ? (
              <Select
                label="File"
                options={options.map((each) => [each.file, each.shown])}
                value={option.file}
                onChange={setPicked}
              />
            ) : (
              <PathText>{option.shown}</PathText>
            )}
          </div>
          <Arrivals arrivals={option.arrivals} />
          {option.cautions.map((caution) => (
            <p key={caution} className="warning">
              <Prose>{caution}</Prose>
            </p>
          ))}
        </Stale>
      )}
    </Dialog>
  )
}

/** Agents of which the same is true share a row. */
function Arrivals({ arrivals }: { arrivals: Arrival[] }): ReactElement {
  const order = Object.keys(HOWS)
  const kinds = [...new Map(arrivals.map((each) => [each.when, each])).values()]
  kinds.sort((a, b) => order.indexOf(a.how) - order.indexOf(b.how))
  return (
    <ul className="card arrivals" aria-label="When each agent gets it">
      {kinds.map(({ how, when }) => {
        const alike = arrivals.filter((each) => each.when === when)
        const reasons = [...new Set(alike.flatMap(({ reason }) => reason ?? []))]
        return (
          <li key={when}>
            <Badge tone={HOWS[how][0]}>{HOWS[how][1]}</Badge>
            <div>
              <b>{list(alike.map(({ agent }) => agentInfo(agent).name))}</b>: <Prose>{when}</Prose>
              {reasons.length > 0 && (
                <details className="faint">
                  <summary>Why</summary>
                  {reasons.map((reason) => (
                    <p key={reason}>
                      <Prose>{reason}</Prose>
                    </p>
                  ))}
                </details>
              )}
            </div>
          </li>
        )
      })}
    </ul>
  )
}
