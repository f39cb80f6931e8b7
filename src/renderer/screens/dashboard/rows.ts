import type { ProjectRow } from '../../../shared/projects'
import type { Sorting } from '../../ui/sort-heading'

export interface Row extends ProjectRow {
  name: string
  /** A worktree that is listed under its repository. */
  isNested: boolean
}

/** The projects that match, pinned ones first, each followed by its worktrees. Words match a path as it is `shown`. */
export function arrange(
  projects: readonly ProjectRow[],
  filter: string,
  { by, isDescending }: Sorting,
  shown = (path: string): string => path,
): Row[] {
  const words = filter.toLowerCase().split(/\s+/)
  const rows = projects
    .filter(
      ({ path, summary }) =>
        path.startsWith(filter.trim()) ||
        words.every((word) => `${shown(path)} ${summary?.branch ?? ''}`.toLowerCase().includes(word)),
    )
    .map((project) => ({
      ...project,
      name: project.path.split(/[\\/]/).findLast(Boolean) ?? project.path,
      isNested: false,
    }))
  function valueOf({ summary }: Row): number {
    if (!summary) return -1
    if (by === 'files') return summary.guidance
    if (by === 'findings') return summary.findings ? summary.findings.errors * 1000 + summary.findings.warnings : -1
    return summary.cells[by]?.startup?.total ?? summary.cells[by]?.reached ?? -1
  }
  const byName = new Intl.Collator('en', { numeric: true }).compare
  rows.sort(
    (a, b) =>
      Number(b.pinned) - Number(a.pinned) ||
      (isDescending ? -1 : 1) * (by === 'name' ? byName(a.name, b.name) : valueOf(a) - valueOf(b)) ||
      byName(a.name, b.name),
  )

  // Worktrees stay together even when their main checkout is not listed.
  const groups = new Map<string, Row[]>()
  const listed = new Set(rows.map(({ path }) => path))
  for (const row of rows) {
    const main = row.summary?.worktreeOf ?? row.path
    if (main === row.path || row.pinned || !listed.has(main)) groups.set(main, [])
  }
  for (const row of rows) {
    const main = row.summary?.worktreeOf
    if (main) groups.get(main)?.push({ ...row, isNested: listed.has(main) })
    else groups.get(row.path)?.unshift(row)
  }
  return [...groups.values()].flat()
}
