import type { Scope, Source, Verdict } from '../agent-kit/types'
import { byteOrder } from '../text/order'
import type { Explainer } from './explainer'

const MAX_MATRIX_ROWS = 300

export interface MatrixRow {
  path: string
  shown: string
  scope: Scope
  realPath?: string
  /** By agent id. */
  cells: Record<string, Verdict & Pick<Source, 'times' | 'removed'>>
}

export interface Matrix {
  rows: MatrixRow[]
  /** How many more files there are than rows. */
  omitted: number
}

const SCOPES: readonly Scope[] = ['personal', 'project', 'folder']

/** Files by agents. */
export function matrixOf(explainer: Explainer): Matrix {
  const files = explainer.files()
  const rows = files.slice(0, MAX_MATRIX_ROWS).flatMap((path): MatrixRow[] => {
    const sources = explainer.views.map((view) => [view.agent.id, explainer.explain(view, path).source] as const)
    const first = sources[0]?.[1]
    if (!first) return []
    const scope = sources.some(([, source]) => source.scope === 'personal') ? 'personal' : first.scope
    const cells = sources.map(
      ([id, { fate, label, reason, problem, times, removed }]) =>
        [id, { fate, label, reason, problem, times, removed }] as const,
    )
    return [
      { path, shown: explainer.place.show(path), scope, realPath: first.realPath, cells: Object.fromEntries(cells) },
    ]
  })
  const folderOf = (row: MatrixRow): string => explainer.place.path.dirname(row.path)
  rows.sort((a, b) => SCOPES.indexOf(a.scope) - SCOPES.indexOf(b.scope) || byteOrder(folderOf(a), folderOf(b)))
  return { rows, omitted: files.length - rows.length }
}
