import { Fragment, useState, type ReactElement } from 'react'
import type { Fate, MatrixRow, Preview, Scope } from '../../../core'
import type { Input } from '../../../shared/api'
import { useFileColour } from '../../parts/preview/colours'
import { FateBadge } from '../../parts/preview/fate-badge'
import { StartupLink } from '../../parts/preview/startup'
import { FileLink } from '../../parts/projects/file-link'
import { agentInfo } from '../../state/app'
import { relativeTo } from '../../state/paths'
import { reveal } from '../../state/preview'
import { useAnswer } from '../../state/use-answer'
import { EmptyState } from '../../ui/empty-state'
import { count, plain } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { Stale } from '../../ui/stale'
import './matrix-view.css'

const HEADINGS: Record<Scope, string> = { personal: 'Personal', project: 'Project', folder: 'Folders' }

const MOST_WITH_LONG_LABELS = 5
const SHORT_LABELS: Partial<Record<Fate, string>> = {
  'on-read': 'on read',
  'not-read': '–',
  duplicate: 'same',
  unreadable: 'error',
}
const shortLabel = ({ fate, times }: MatrixRow['cells'][string]): string =>
  (SHORT_LABELS[fate] ?? fate) + (times ? ` ×${times}` : '')

interface Props {
  question: Input<'preview.matrix'>
  project: string
  previews: readonly Preview[]
}

/** Files by agents. */
export function MatrixView({ question, project, previews }: Props): ReactElement | null {
  const { value, earlier, error, isPending } = useAnswer('preview.matrix', question)
  const matrix = value ?? earlier
  const [chosen, setChosen] = useState<{ path: string; agent: string }>()
  const colourOf = useFileColour()
  if (error)
    return (
      <EmptyState title="The matrix cannot be shown" isError>
        {error}
      </EmptyState>
    )
  if (!matrix) return null
  if (matrix.rows.length + matrix.excluded === 0)
    return <EmptyState title="No guidance files">There are none in this project, and no personal ones.</EmptyState>

  const isCrowded = previews.length > MOST_WITH_LONG_LABELS
  const chosenRow = matrix.rows.find(({ path }) => path === chosen?.path)
  const chosenCell = chosen && chosenRow?.cells[chosen.agent]
  const text = chosenCell?.text
  return (
    <Stale when={isPending}>
      <div className="matrix" data-crowded={isCrowded}>
        <table className="grid" aria-label="Files by agents">
          <thead>
            <tr>
              <th>File</th>
              {previews.map((preview) => (
                <th key={preview.agent}>
                  {agentInfo(preview.agent).name}
                  <small>
                    <StartupLink preview={preview} isBare={isCrowded} />
                  </small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {matrix.rows.map(({ path, shown, scope, realPath, cells }, index) => (
              <Fragment key={path}>
                {matrix.rows[index - 1]?.scope !== scope && (
                  <tr className="group">
                    <th scope="rowgroup">{HEADINGS[scope]}</th>
                    <td colSpan={previews.length} />
                  </tr>
                )}
                <tr style={colourOf(path)}>
                  <th scope="row" title={realPath ? `${shown} leads to ${relativeTo(project, realPath)}` : shown}>
                    <div>
                      <span className="swatch" />
                      <FileLink path={path}>{shown}</FileLink>
                    </div>
                  </th>
                  {previews.map(({ agent }) => {
                    const cell = cells[agent]
                    return (
                      <td key={agent}>
                        {cell && (
                          <button
                            aria-pressed={cell === chosenCell}
                            data-fate={cell.fate}
                            title={plain(cell.reason)}
                            aria-label={cell.label}
                            onClick={() => setChosen({ path, agent })}
                          >
                            <FateBadge {...cell} label={isCrowded ? shortLabel(cell) : cell.label} />
                          </button>
                        )}
                      </td>
                    )
                  })}
                </tr>
              </Fragment>
            ))}
          </tbody>
        </table>
        {matrix.excluded > 0 && (
          <p className="matrix-note faint">Not shown: {count(matrix.excluded, 'file')} in excluded folders.</p>
        )}
        {matrix.omitted > 0 && (
          <p className="matrix-note faint">
            {count(matrix.omitted, 'more file')} would not fit. Start from a subfolder to see those on its way.
          </p>
        )}
      </div>
      <div className="matrix-note detail" role="status">
        {chosen && chosenCell ? (
          <>
            <p>
              <b>{agentInfo(chosen.agent).name}</b> <code>{chosenRow?.shown}</code> <Prose>{chosenCell.reason}</Prose>
            </p>
            {text && (
              <button className="button" onClick={() => reveal({ agent: chosen.agent, path: text.path }, text.read)}>
                Show the text
              </button>
            )}
          </>
        ) : (
          <p className="faint">
            Select a cell to see why. Under each name are the agent’s tokens at the start: select them to see their
            parts, and what is not counted.
          </p>
        )}
      </div>
    </Stale>
  )
}
