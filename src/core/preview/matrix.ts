import { isKnown } from '../agent-kit/agent'
import type { Scope, Source, Verdict } from '../agent-kit/types'
import { isWithin } from '../disk/paths'
import { byteOrder } from '../text/order'
import { arrives } from './arrival'
import type { Explainer, Explanation } from './explainer'

const MAX_MATRIX_ROWS = 300

export interface MatrixRow {
  path: string
  shown: string
  scope: Scope
  realPath?: string
  /** By agent id. */
  cells: Record<string, Verdict & Pick<Source, 'times' | 'removed'> & { text?: TextPlace }>
}

/** Where a preview has a file's exact text. */
interface TextPlace {
  /** As the agent met it. */
  path: string
  /** A file that the agent must read first, if the question's own is not enough. */
  read?: string
}

export interface Matrix {
  rows: MatrixRow[]
  /** How many more files there are than rows. */
  omitted: number
  /** How many others lie in excluded folders. */
  excluded: number
}

const SCOPES: readonly Scope[] = ['personal', 'project', 'folder']

/** Files by agents. A file in one of the `excluded` folders has a row only if an agent gets it, or starts in there. */
export function matrixOf(explainer: Explainer, excluded: readonly string[] = []): Matrix {
  const { place, views } = explainer
  const avoided = excluded.filter((folder) => !isWithin(place.path, folder, place.realCwd))
  const isWanted = (path: string): boolean =>
    !avoided.some((folder) => isWithin(place.path, folder, path)) ||
    views.flatMap((view) => view.sourceAt(path) ?? []).some((source) => arrives(source) && source.fate !== 'listed')
  const all = explainer.files()
  const files = all.filter(isWanted)
  const rows = files.slice(0, MAX_MATRIX_ROWS).flatMap((path): MatrixRow[] => {
    const explanations = views.map((view) => explainer.explain(view, path))
    const first = explanations[0]?.source
    if (!first) return []
    const scope = explanations.some(({ source }) => source.scope === 'personal') ? 'personal' : first.scope
    const cells = explanations.map((each) => {
      const { fate, label, reason, problem, times, removed } = each.source
      const text = textPlaceOf(each, !views.includes(each.view))
      return [each.view.agent.id, { fate, label, reason, problem, times, removed, text }] as const
    })
    return [
      { path, shown: explainer.place.show(path), scope, realPath: first.realPath, cells: Object.fromEntries(cells) },
    ]
  })
  const folderOf = (row: MatrixRow): string => explainer.place.path.dirname(row.path)
  rows.sort((a, b) => SCOPES.indexOf(a.scope) - SCOPES.indexOf(b.scope) || byteOrder(folderOf(a), folderOf(b)))
  return { rows, omitted: files.length - rows.length, excluded: all.length - files.length }
}

function textPlaceOf({ view, source: { path, fate } }: Explanation, needsRead: boolean): TextPlace | undefined {
  if (!['sent', 'cut', 'on-read'].includes(fate) || !isKnown(view.agent, 'text')) return undefined
  const isShown = Object.values(view.texts).some((text) =>
    text?.segments.some((segment) => segment.kind !== 'wrapper' && segment.file.path === path),
  )
  return isShown ? { path, read: needsRead ? view.run.readFile : undefined } : undefined
}
