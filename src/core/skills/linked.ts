// A skill that is only linked in: its files are somebody's checkout, and an action on it is an action on the links.
import { agents } from '../agents/registry'
import { InputError } from '../base/input-error'
import { replacing } from '../changes/change'
import { filesAfter, type Plan } from '../changes/plan'
import { ABSENT, type Write } from '../disk/contents'
import { entryAt } from '../disk/links'
import { ancestors, isWithin } from '../disk/paths'
import type { Place } from '../disk/place'
import { isPersonalPath, personalPlaceOf } from '../projects/personal'
import { code } from '../text/words'
import { linksTo, linkTo, planCopy, renamedCopy } from './actions'
import { ownFolder } from './bundle-folder'
import type { LocatedSkill } from './chosen'

// A plain `skills` is searched by some agent too, but it is also where a collection keeps its skills.
const SKILL_FOLDERS = agents.flatMap(({ names }) => names.skills).filter((name) => name.startsWith('.'))

/** The real top of the project that a skill belongs to, if it is not a personal one. `place` is the skill's own. */
function projectOf(place: Place, { folder, tops = [] }: LocatedSkill): string | undefined {
  if (folder === undefined) return undefined
  const registered = ancestors(place.path, folder).find((each) => tops.includes(each))
  return place.files.realPathSoFar(registered ?? place.project)
}

/** The paths that link a skill in from where it does not belong. There are none if its files are really there. */
function linkedPaths(place: Place, skill: LocatedSkill): string[] {
  const { files, path } = place
  const others = skill.paths.filter((at) => at !== skill.path)
  const holder = personalPlaceOf(place, skill.path)
  if (others.length === 0 || (holder && holder.kind !== 'plugins')) return []
  const project = projectOf(place, skill)
  if (project === undefined || !isWithin(path, project, skill.path)) return others
  // A project may hold a skill that it does not use itself, for you to link in.
  const slashed = skill.path.replaceAll(path.sep, '/')
  if (SKILL_FOLDERS.some((name) => slashed.includes(`/${name}/`))) return []
  // A link may lead to the project's very top, and is still not in it.
  const isInProject = (folder: string): boolean => !files.isLink(folder) && files.realPath(folder) === project
  return others.filter((at) => !ancestors(path, at).some(isInProject))
}

export const isLinkedIn = (place: Place, skill: LocatedSkill): boolean => linkedPaths(place, skill).length > 0

/** Marks the writes that a project's skill leads to outside that project, so that they need a confirmation. */
export function onBehalfOfProject(place: Place, skill: LocatedSkill, plan: Plan): Plan {
  const { path } = place
  const project = projectOf(place, skill)
  if (project === undefined) return plan
  const isUsers = (at: string): boolean =>
    isPersonalPath(place, at) || ancestors(path, at).some((each) => skill.tops?.includes(each))
  const isLedTo = (write: Write): boolean =>
    isWithin(path, path.dirname(skill.path), write.path) || !isUsers(write.via ?? write.path)
  return { ...plan, writes: plan.writes.map((write) => (isLedTo(write) ? { ...write, project } : write)) }
}

/** Throws if the skill would still be there without them, since a whole folder of skills is the link. */
function ownLinks(place: Place, skill: LocatedSkill): string[] {
  const { files, path } = place
  const paths = linkedPaths(place, skill)
  const links = linksTo(files, { ...skill, paths })
  const after = filesAfter(files, unlinking(place, links))
  const left = paths.find((at) => after.exists(at))
  if (left === undefined) return links
  const holder = ancestors(path, left).find((each) => files.isLink(each)) ?? left
  throw new InputError(
    `It has no link of its own: all of ${code(place.show(holder))} is a link to ${code(place.show(files.realPathSoFar(holder)))}. Turn the skill off, or choose to change the real files.`,
  )
}

function unlinking({ files }: Place, links: readonly string[]): Write[] {
  return links.map((at) => replacing(files, at, ABSENT))
}

const staysIn = (place: Place, skill: LocatedSkill): string =>
  `The files in ${code(place.show(place.path.dirname(skill.path)))} stay as they are.`

export function planUnlink(place: Place, skill: LocatedSkill): Plan {
  const note = `${code(skill.name)} is a link, so only the link is removed. ${staysIn(place, skill)}`
  return { writes: unlinking(place, ownLinks(place, skill)), notes: [note] }
}

export function planLinkMove(place: Place, skill: LocatedSkill, to: string): Plan {
  const { files } = place
  const source = ownFolder(files, skill)
  const links = ownLinks(place, skill).filter((at) => at !== entryAt(files, to))
  const isThere = files.realPath(to) === source
  if (isThere && links.length === 0) throw new InputError(`It is at ${code(place.show(to))} already.`)
  if (!isThere && files.isPresent(to)) throw new InputError(`${to} is there already.`)
  // On Windows a link needs a privilege.
  const isCopied = !isThere && place.machine.platform === 'win32'
  const making = isCopied ? planCopy(files, source, to).writes : isThere ? [] : [linkTo(files, to, source)]
  const outcome = isCopied ? 'a copy replaces the link' : 'only the link is moved'
  return {
    writes: [...making, ...unlinking(place, links)],
    notes: [`${code(skill.name)} is a link, so ${outcome}. ${staysIn(place, skill)}`],
  }
}

/** The name is in the skill's file, so a link alone cannot take another. `to` is the folder of the renamed copy. */
export function planLinkRename(place: Place, skill: LocatedSkill, name: string): Plan & { to: string } {
  const { files, path } = place
  ownFolder(files, skill)
  const [first = '', ...rest] = ownLinks(place, skill)
  const to = path.join(files.isFolder(first) ? first : path.dirname(first), '..', name)
  const note = `${code(skill.name)} is a link, so a renamed copy replaces the link. ${staysIn(place, skill)} Later edits there will not reach the copy.`
  return { writes: renamedCopy(files, skill, to, rest, unlinking(place, [first])), notes: [note], to }
}
