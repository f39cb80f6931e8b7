import { Failure } from '../../core/disk/disk'
import type { CountTokens } from '../../core/preview/cost'
import type { Place } from '../../core/preview/place'
import type { Coverage } from '../../core/projects/coverage'
import type { ProjectIndex } from '../../core/projects/types'
import { catalogOf, type CatalogEntry } from '../../core/skills/catalog'
import type { Pausable } from '../../core/pausable'
import type { SkillRow } from '../../shared/skills'
import { hashOf } from '../projects/stamps'

export const keyOf = ({ kind, path, name }: CatalogEntry): string => (kind === 'entry' ? `${path}#${name}` : path)

export function rowOf(
  { files }: Place,
  entry: CatalogEntry,
  where: Pick<SkillRow, 'project' | 'folder'>,
  countTokens: CountTokens,
): SkillRow {
  const file = entry.kind === 'entry' ? undefined : files.open(entry.path)
  const isRead = file !== undefined && !(file instanceof Failure)
  const met = Object.entries(entry.agents).filter(([, { state }]) => state !== 'not-searched')
  return {
    ...entry,
    ...where,
    key: keyOf(entry),
    description: entry.description.slice(0, 2000),
    stamp: isRead ? hashOf(file) : '',
    cost: { always: countTokens(`${entry.name}: ${entry.description}`), loaded: isRead ? countTokens(file.text) : 0 },
    agents: Object.fromEntries(met.map(([id, { state, reason }]) => [id, { state, reason }])),
  }
}

/** The skills of one index, each with the verdicts in the folder that it belongs to. `project` is the index's key. */
export function* rowsOf(
  top: Place,
  index: ProjectIndex,
  coverages: readonly Coverage[],
  project: string,
  countTokens: CountTokens,
): Pausable<SkillRow[]> {
  const isPersonal = project !== index.path
  const own = index.files.filter(({ kind, isAside }) => (kind === 'skill' || kind === 'command') && !isAside)
  const homeOf = (folder: string): string => (index.folders.includes(folder) ? folder : top.cwd)
  const rows = new Map<string, SkillRow>()
  for (const folder of new Set(isPersonal ? [top.cwd] : own.map((file) => homeOf(file.folder)))) {
    const known = own.filter((file) => homeOf(file.folder) === folder).map(({ path }) => path)
    const isKnown = new Set(known)
    const looks = coverages.map((coverage) => coverage.startedIn(folder))
    for (const look of looks) yield void look.skills()
    for (const entry of catalogOf(top.at(folder), looks, known)) {
      if (!isPersonal && !entry.paths.some((path) => isKnown.has(path))) continue
      const paths = [...new Set([...(rows.get(keyOf(entry))?.paths ?? []), ...entry.paths])]
      rows.set(keyOf(entry), {
        ...rowOf(top, entry, { project, folder: isPersonal ? undefined : folder }, countTokens),
        ...rows.get(keyOf(entry)),
        paths,
      })
      yield
    }
  }
  return [...rows.values()]
}
