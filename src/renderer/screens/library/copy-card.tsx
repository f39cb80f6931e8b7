import type { ReactElement } from 'react'
import type { SectionRow, SharedSection } from '../../../core'
import { MaskedPatch } from '../../parts/history/masked-patch'
import { StateBadge, STATES } from '../../parts/library/state-badge'
import { FileLink } from '../../parts/projects/file-link'
import { call } from '../../state/api'
import { fromHome, relativeTo } from '../../state/paths'
import { openFile } from '../../state/route'
import { useAnswer } from '../../state/use-answer'
import { Menu } from '../../ui/menu'
import { Prose } from '../../ui/prose'
import { canUpdate, copyAt, detach, propose, remove, update } from './actions'
import { STALE_ON, useLibrary } from './store'

function meaningOf({ state, isEdited, reason }: SectionRow): string {
  if (state !== 'behind') return reason ?? STATES[state].meaning
  const meaning = isEdited
    ? 'The library and this file have both changed, without conflict. An update keeps this file’s edit.'
    : STATES.behind.meaning
  return reason ? `${meaning} ${reason}` : meaning
}

/** One copy: how it stands to `source`, its file in the library, and what can be done about that. */
export function CopyCard({ copy, source }: { copy: SectionRow; source?: SharedSection }): ReactElement {
  const { section, path, project, line, state, isEdited, canResolve } = copy
  const needsMending = state === 'conflict' && !canResolve
  const canSendBack = state === 'missing' || (isEdited && state !== 'conflict')
  return (
    <div className="copy-card" role="group" aria-label={`${section} in ${fromHome(path)}`}>
      <div className="line-up">
        <StateBadge state={state} />
        <FileLink path={path} line={line}>
          {project ? relativeTo(project, path) : fromHome(path)}
        </FileLink>
        {!project && <span className="faint clip">{section}</span>}
        <span className="spacer" />
        <Menu
          label="More for this copy"
          items={[
            source && { label: 'Edit the library’s text', run: () => openFile(source.path) },
            { label: 'Detach, and keep the text…', run: () => detach([copy]) },
            { label: 'Remove…', isDangerous: true, run: () => remove([copy]) },
          ]}
        />
      </div>
      {(project || state !== 'current') && (
        <p className="faint">
          <Prose>{meaningOf(copy)}</Prose>
        </p>
      )}
      <div className="line-up wraps">
        {project && canUpdate(copy) && (
          <button className="button primary" onClick={() => update({ section, project })}>
            Update
          </button>
        )}
        {canResolve && (
          <button className="button primary" onClick={() => useLibrary.setState({ merging: copyAt(copy) })}>
            Resolve…
          </button>
        )}
        {canSendBack && (
          <button className="button" onClick={() => propose(call('library.planSendBack', copyAt(copy)))}>
            Send back to the library
          </button>
        )}
        {needsMending && source?.problem !== copy.reason && (
          <button className="button primary" onClick={() => openFile(path, line)}>
            Open at line {line}
          </button>
        )}
        {needsMending && source?.problem && (
          <button className="button" onClick={() => openFile(source.path)}>
            Open the library’s file
          </button>
        )}
      </div>
      {(state === 'behind' || isEdited || canResolve) && <Difference copy={copy} />}
    </div>
  )
}

function Difference({ copy }: { copy: SectionRow }): ReactElement | undefined {
  const { value: texts } = useAnswer('library.conflict', copyAt(copy), STALE_ON)
  if (!texts) return undefined
  const { base, mine, theirs } = texts
  const apart: [title: string, before: string, after: string][] =
    !copy.isEdited && !copy.canResolve
      ? [['Changed in the library', mine, theirs]]
      : copy.state === 'edited'
        ? [['Changed in this file', theirs, mine]]
        : base === undefined
          ? [['From the library (−) to this file (+)', theirs, mine]]
          : [
              ['Changed in the library', base, theirs],
              ['Changed in this file', base, mine],
            ]
  return (
    <>
      {apart.map(([title, before, after]) => (
        <figure key={title} aria-label={title}>
          <figcaption>{title}</figcaption>
          <MaskedPatch before={{ state: 'text', text: before }} after={{ state: 'text', text: after }} />
        </figure>
      ))}
    </>
  )
}
