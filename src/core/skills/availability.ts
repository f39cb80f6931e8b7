import type { Agent } from '../agent-kit/agent'
import { Run } from '../agent-kit/run'
import { agents as allAgents } from '../agents/registry'
import { inSequence, type Plan } from '../changes/plan'
import { ABSENT, type Write } from '../disk/contents'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { entryAt } from '../disk/links'
import { Place, type Machine } from '../disk/place'
import { AgentView } from '../preview/agent-view'
import { code, list } from '../text/words'
import { planCopy, planMove } from './actions'
import { UnsoundCopy } from './bundle-copy'
import { ownFolder, type Located } from './bundle-folder'
import { catalogOf, type SkillVerdict } from './catalog'

/** The folders that agents search for skills: a project folder's, or with none, the personal ones. */
export function skillFolders(place: Place, agents: readonly Agent[], isPersonal: boolean): string[] {
  const foldersOf = (agent: Agent): string[] =>
    isPersonal
      ? agent.personal(new Run(place, agent.name)).flatMap(({ kind, path }) => (kind === 'skills' ? path : []))
      : agent.names.skills.map((name) => place.path.join(place.cwd, name))
  const searchers = (folder: string): number => allAgents.filter((agent) => foldersOf(agent).includes(folder)).length
  const folders = [...new Set(agents.flatMap(foldersOf))].filter(
    (folder) => !isPersonal || folder.startsWith(place.machine.home) || place.files.exists(folder),
  )
  // Of two that serve equally well, the one that more agents know is the better home.
  return folders
    .map((folder) => [folder, searchers(folder)] as const)
    .sort((a, b) => b[1] - a[1])
    .map(([folder]) => folder)
}

/** Each agent's best verdict on the skill in any of these folders, after the writes. */
function verdictsAfter(
  place: Place,
  agents: readonly Agent[],
  writes: readonly Write[],
  folders: readonly string[],
): SkillVerdict[] {
  const after = place.after(writes)
  const real = folders.map((folder) => after.files.realPath(folder))
  return agents.map((agent) => {
    const verdicts = catalogOf(after, [new AgentView(agent, after)])
      .filter(({ path }) => real.includes(after.path.dirname(path)))
      .flatMap((entry) => entry.agents[agent.id] ?? [])
    return verdicts.find(isUsable) ?? verdicts.at(-1) ?? { offered: false, state: 'not-searched' }
  })
}

export const isUsable = ({ state }: Pick<SkillVerdict, 'state'>): boolean => state === 'offered' || state === 'explicit'

interface Option extends Plan {
  target: string
  isLink: boolean
  serves: Agent[]
}

/** The fewest links and copies by which these agents all get a skill. Each is tried on the overlay, and then all together. */
export function planAvailability(place: Place, agents: readonly Agent[], isPersonal: boolean, skill: Located): Plan {
  const { files, path } = place
  const source = ownFolder(files, skill)
  const now = verdictsAfter(place, agents, [], [source])
  const lacking = agents.filter((_, index) => !isUsable(now[index] as SkillVerdict))

  const options = skillFolders(place, lacking, isPersonal).flatMap((folder): Option[] => {
    const target = path.join(folder, path.basename(source))
    if (
      files.realPathSoFar(folder) === path.dirname(source) ||
      files.realPathSoFar(target).startsWith(source + path.sep)
    )
      return []
    // On Windows a link needs a privilege, and git checks one out as text.
    const mayLink = isVacant(files, target) && place.machine.platform !== 'win32'
    const plans = [
      ...(mayLink ? [{ writes: [linkInPlaceOf(files, target, source)], notes: [] }] : []),
      ...copyIfSound(files, source, target),
    ]
    return plans.map((plan, index) => {
      const verdicts = verdictsAfter(place, lacking, plan.writes, [target])
      return {
        ...plan,
        target,
        isLink: mayLink && index === 0,
        serves: lacking.filter((_, at) => isUsable(verdicts[at] as SkillVerdict)),
      }
    })
  })

  const chosen = smallestCover(options.filter(({ serves }) => serves.length > 0))
  const writes = chosen.flatMap((option) => option.writes)
  const proof = verdictsAfter(place, agents, writes, [source, ...chosen.map(({ target }) => target)])
  const left = agents.flatMap(({ name }, index) => {
    const verdict = proof[index] as SkillVerdict
    return isUsable(verdict) ? [] : `${name} still does not get it. ${verdict.reason ?? 'No link or copy helps.'}`
  })
  const copies = chosen.filter(({ isLink }) => !isLink).map(({ target }) => code(place.show(target)))
  const copyNote =
    copies.length > 0
      ? [`A link would not do at ${list(copies)}, so the skill is copied there. Later edits will not reach a copy.`]
      : []
  return { writes, notes: [...left, ...chosen.flatMap(({ notes }) => notes), ...copyNote] }
}

/** Moves a skill. If links shared it, the agents that had it in either place get it at the new one. */
export function planSharedMove(
  [from, to]: readonly [Place, Place],
  agents: readonly Agent[],
  isPersonal: boolean,
  skill: Located,
  target: string,
): Plan {
  const { files, path } = from
  const move = planMove(files, skill, target)
  if (move.writes.length === 0 || !skill.paths?.some((at) => at !== skill.path)) return move
  const before = [from, to].map((place) => verdictsAfter(place, agents, [], [path.dirname(skill.path)]))
  const had = agents.filter((_, index) => before.some((verdicts) => isUsable(verdicts[index] as SkillVerdict)))
  const moved = { path: path.join(entryAt(files, target), path.basename(skill.path)) }
  const steps = [() => move, (machine: Machine) => planAvailability(new Place(machine, to.cwd), had, isPersonal, moved)]
  return inSequence(to.machine, steps, (machine, step) => step(machine))
}

/** Nothing is there, or only folders that a move has emptied, which the writer clears away. */
function isVacant(files: Files, at: string): boolean {
  if (!files.isPresent(at)) return true
  const entries = files.isLink(at) ? undefined : files.entries(at)
  if (!entries || entries instanceof Failure) return false
  return entries.every(({ name }) => !name.startsWith('.') && isVacant(files, files.path.join(at, name)))
}

function linkInPlaceOf(files: Files, vacant: string, source: string): Write {
  const at = entryAt(files, vacant)
  const after = { kind: 'link' as const, target: files.path.relative(files.path.dirname(at), source) }
  return { path: at, via: at === vacant ? undefined : vacant, before: ABSENT, after }
}

/** A folder that cannot take a whole copy is no option, but another may be. */
function copyIfSound(files: Files, source: string, target: string): Plan[] {
  try {
    return [planCopy(files, source, target)]
  } catch (error) {
    if (error instanceof UnsoundCopy) return []
    throw error
  }
}

/** The fewest options that serve all who can be served; among equals, the one that replaces and copies least. */
function smallestCover(options: readonly Option[]): Option[] {
  const wanted = [...new Set(options.flatMap(({ serves }) => serves))]
  const weight = (chosen: readonly Option[]): number =>
    chosen.reduce((sum, { isLink, notes }) => sum + 100 + (isLink ? 0 : 1) + notes.length * 1000, 0)
  let best: Option[] | undefined
  function extend(chosen: Option[]): void {
    if (best && weight(chosen) >= weight(best)) return
    const next = wanted.find((agent) => !chosen.some(({ serves }) => serves.includes(agent)))
    if (!next) return void (best = chosen)
    for (const option of options) {
      if (option.serves.includes(next) && !chosen.some(({ target }) => target === option.target))
        extend([...chosen, option])
    }
  }
  extend([])
  return best ?? []
}
