import type { Task } from '../base/task'
import { folderGovernedBy } from '../agents/names'
import { Failure } from '../disk/disk'
import type { Place } from '../disk/place'
import { hashOf } from '../disk/stamps'
import type { CountTokens } from '../preview/cost'
import type { ProjectIndex } from '../projects/types'
import type { Visitor } from '../projects/visitor'
import { catalogOf, type CatalogEntry, type SkillVerdict } from './catalog'

export const keyOf = ({ isEntry, path, name }: CatalogEntry): string => (isEntry ? `${path}#${name}` : path)

export function rowOf(
  { files }: Place,
  entry: CatalogEntry,
  where: Pick<SkillRow, 'project' | 'folder'>,
  countTokens: CountTokens,
): SkillRow {
  const file = entry.isEntry ? undefined : files.open(entry.path)
  const isRead = file !== undefined && !(file instanceof Failure)
  const met = Object.entries(entry.agents).filter(([, { state }]) => state !== 'not-searched')
  return {
    ...entry,
    ...where,
    key: keyOf(entry),
    description: entry.description.slice(0, 2000),
    stamp: isRead ? hashOf(file) : '',
    cost: { always: countTokens(`${entry.name}: ${entry.description}`), loaded: isRead ? countTokens(file.text) : 0 },
    agents: Object.fromEntries(met.map(([id, { state, reason, listed }]) => [id, { state, reason, listed }])),
  }
}

/**
 * The skills and sub-agents of one index, each with the verdicts in the folder that it belongs to. `project` is the
 * index's key.
 */
export function* rowsOf(
  top: Place,
  index: ProjectIndex,
  visitors: readonly Visitor[],
  project: string,
  countTokens: CountTokens,
): Task<SkillRow[]> {
  const isPersonal = project !== index.path
  const own = index.files.filter(({ kind, isAside }) => ['skill', 'command', 'sub-agent'].includes(kind) && !isAside)
  const homeOf = (folder: string): string => (index.folders.includes(folder) ? folder : top.cwd)
  // Settings can turn on plugins and define sub-agents, with no other file in the project.
  const tops = isPersonal ? [top.cwd] : index.settings.map((at) => homeOf(folderGovernedBy(top.files, top.cwd, at)))
  const rows = new Map<string, SkillRow>()
  for (const folder of new Set([...tops, ...own.map((file) => homeOf(file.folder))])) {
    const known = own.filter((file) => homeOf(file.folder) === folder)
    const isKnown = new Set([...known.map(({ path }) => path), ...index.settings])
    const views = visitors.map((visitor) => visitor.viewIn(folder))
    for (const view of views) {
      view.skills()
      yield
    }
    // Two agents may each have a plugin of one name.
    const isOfOwnPlugin = ({ plugin, agents }: CatalogEntry): boolean =>
      plugin !== undefined &&
      views.some(
        (view) =>
          agents[view.agent.id]?.state !== 'not-searched' &&
          view.extras().plugins.some(({ scope, name }) => scope === 'project' && name === plugin),
      )
    for (const entry of catalogOf(top.at(folder), views, known)) {
      const isOwn = entry.paths.some((path) => isKnown.has(path)) || isOfOwnPlugin(entry)
      if (!isPersonal && !isOwn) continue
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

export interface SkillRow extends Omit<CatalogEntry, 'agents'> {
  /** Unique among all rows. */
  key: string
  project: string
  /** The folder that the verdicts are for. Absent for the personal ones, which hold anywhere. */
  folder?: string
  /** Equal for copies with the same text. In the catalog it covers the bundled files too. */
  stamp: string
  /** Estimated tokens: of its name and description, and of all of it. */
  cost: { always: number; loaded: number }
  /** An agent that does not come across it is left out. */
  agents: Record<string, Pick<SkillVerdict, 'state' | 'reason' | 'listed'>>
}
