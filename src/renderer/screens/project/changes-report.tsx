import { CircleCheck } from 'lucide-react'
import { useState, type ReactElement, type ReactNode } from 'react'
import type { Difference, Spot } from '../../../core'
import {
  directRows,
  foldersOf,
  labelOf,
  phrasesOf,
  sideEffectsOf,
  TOKENS_NOTE,
  tokensOf,
  unchangedIn,
  type Names,
} from '../../../shared/difference'
import { SeverityIcon } from '../../parts/findings/severity'
import { agentInfo } from '../../state/app'
import { fromHome, isWithin, relativeTo } from '../../state/paths'
import { showFolder } from '../../state/preview'
import { openFile } from '../../state/route'
import { number } from '../../ui/format'
import { Prose } from '../../ui/prose'

const FIRST_SHOWN = 3
const FIRST_ROWS = 16
const STEP = 100

export function ChangesReport({ changes }: { changes: Difference }): ReactElement {
  const { project, findings } = changes
  const names: Names = {
    agent: (id) => agentInfo(id).name,
    path: (at) => (isWithin(project, at) ? relativeTo(project, at) : fromHome(at)),
  }
  const losses = sideEffectsOf(changes, names).map(({ sentence, at, cause }) => (
    <li key={sentence}>
      <SeverityIcon severity="warning" />
      <p>
        <Opens at={at}>{sentence}</Opens>
      </p>
      {cause && (
        <button className="button" onClick={() => openFile(cause.path, cause.line)}>
          Open the cause
        </button>
      )}
    </li>
  ))
  const rows = directRows(changes).map((row, index) => (
    <li key={index} className="agent-row">
      <b>{names.agent(row.agent)}</b>
      <div>
        {phrasesOf(row, names).map(({ text, isHarm, at }) => (
          <p key={text} data-harm={isHarm}>
            <Opens at={at}>{text}</Opens>
          </p>
        ))}
        <p className="faint" title={row.folders.slice(0, 30).map(fromHome).join('\n')}>
          <Prose>{`in ${foldersOf(project, row.folders, names)}`}</Prose>
        </p>
      </div>
      <button className="link tokens" title="Preview" onClick={() => showFolder(row.folders[0] ?? project)}>
        {tokensOf(row)} tokens
      </button>
    </li>
  ))
  const found = findings.map((finding, index) => (
    <li key={index}>
      {finding.change === 'gone' ? (
        <CircleCheck size={15} className="severity faint" aria-hidden />
      ) : (
        <SeverityIcon severity={finding.severity} />
      )}
      <p>
        <b>{labelOf(finding)}:</b>{' '}
        <Opens at={finding.change === 'gone' || finding.isInSettings ? undefined : finding}>{finding.message}</Opens>
      </p>
    </li>
  ))
  return (
    <>
      {changes.loosening && (
        <p className="warning">
          <Prose>{changes.loosening}</Prose>
        </p>
      )}
      <Items title="Text that is not edited, but no longer arrives" items={losses} first={FIRST_SHOWN} />
      <Items title="What each agent gets" items={rows} first={FIRST_ROWS} />
      <p className="faint">{[...unchangedIn(changes, names), ...(rows.length > 0 ? [TOKENS_NOTE] : [])].join(' ')}</p>
      <Items title="Findings that come and go" items={found} first={FIRST_SHOWN} />
    </>
  )
}

function Items({ title, items, first }: { title: string; items: ReactNode[]; first: number }): ReactElement | null {
  const [shown, setShown] = useState(first)
  if (items.length === 0) return null
  return (
    <>
      <h3>{title}</h3>
      <ul className="card" aria-label={title}>
        {items.slice(0, shown)}
        {items.length > shown && (
          <li>
            <button className="link" onClick={() => setShown(shown + STEP)}>
              Show {number(Math.min(STEP, items.length - shown))} more
            </button>
          </li>
        )}
      </ul>
    </>
  )
}

/** A sentence whose first path leads to the editor. */
function Opens({ at, children }: { at?: Spot; children: string }): ReactElement {
  const [, lead, name, rest = ''] = /^([^`]*)`([^`]+)`(.*)$/s.exec(children) ?? []
  if (!at || !name || !at.path.replaceAll('\\', '/').endsWith(name.replaceAll('\\', '/')))
    return <Prose>{children}</Prose>
  return (
    <>
      {lead}
      <button className="link" onClick={() => openFile(at.path, at.line)}>
        <code>{name}</code>
      </button>
      <Prose>{rest}</Prose>
    </>
  )
}
