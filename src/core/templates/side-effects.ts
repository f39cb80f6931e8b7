import type { Skill } from '../agent-kit/types'
import { roleOf } from '../agents/names'
import type { TreeSearch } from '../disk/disk'
import type { Place } from '../disk/place'
import type { AgentView } from '../preview/agent-view'
import { arrives, identityOf } from '../preview/arrival'
import { code, list } from '../text/words'

/** One agent's look at a folder, without and with the new file. */
export interface BeforeAndAfter {
  before: AgentView
  after: AgentView
}

interface Loss {
  path: string
  how: 'hidden' | 'cut'
}

const MAX_FOLDERS_BELOW = 20
const NESTED_GUIDANCE: TreeSearch = {
  enters: (name) => !name.startsWith('.') && name !== 'node_modules' && name !== 'vendor',
  wants: ({ name }) => roleOf(name) === 'guidance',
}

/** The nearest subfolders with guidance of their own, which a new file above can hide or crowd out. */
export function foldersBelow({ files, path, cwd, realCwd }: Place): string[] {
  const nested = files.disk.search(realCwd, NESTED_GUIDANCE).found.filter((names) => names.length > 1)
  const folders = nested.sort((a, b) => a.length - b.length).map((names) => path.join(cwd, ...names.slice(0, -1)))
  return [...new Set(folders)].slice(0, MAX_FOLDERS_BELOW)
}

export const isUsable = ({ state }: Skill): boolean => state === 'offered' || state === 'explicit'

/** One sentence for each file that agents get now and would lose, whole or in part. */
export function sideEffectsOfFile(place: Place, comparisons: readonly BeforeAndAfter[], isSkill: boolean): string[] {
  const losers = new Map<string, Set<string>>()
  for (const comparison of comparisons) {
    const { agent } = comparison.before
    for (const { path, how } of isSkill ? lostSkills(comparison) : lostGuidance(comparison)) {
      const shown = code(place.show(path))
      const start = how === 'hidden' ? `It would hide ${shown} from` : `It would push ${shown} past the limit of`
      losers.set(start, (losers.get(start) ?? new Set<string>()).add(agent.name))
    }
  }
  return [...losers].map(([start, names]) => `${start} ${list([...names])}.`)
}

function lostGuidance({ before, after }: BeforeAndAfter): Loss[] {
  const arriving = new Set(after.sources().filter(arrives).map(identityOf))
  return before
    .sources()
    .filter(arrives)
    .flatMap((source): Loss[] => {
      const { path, fate } = source
      if (fate !== 'cut' && after.sourceAt(path)?.fate === 'cut') return [{ path, how: 'cut' }]
      return arriving.has(identityOf(source)) ? [] : [{ path, how: 'hidden' }]
    })
}

function lostSkills({ before, after }: BeforeAndAfter): Loss[] {
  const usable = (view: AgentView): string[] =>
    view.skills().found.flatMap((skill) => (isUsable(skill) ? (skill.path ?? skill.definedIn ?? []) : []))
  const kept = new Set(usable(after))
  return usable(before).flatMap((path): Loss[] => (kept.has(path) ? [] : [{ path, how: 'hidden' }]))
}
