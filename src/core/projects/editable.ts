import type { Agent, PersonalPlace } from '../agent-kit/agent'
import { Run } from '../agent-kit/run'
import { folderGovernedBy, kindOf, PLAIN_NAME, toolFolders } from '../agents/names'
import { isLocalVariant } from '../agents/near-names'
import { agents } from '../agents/registry'
import { InputError } from '../base/input-error'
import { runTask } from '../base/task'
import { isInGit, linkChain } from '../disk/links'
import { ancestors, isWithin } from '../disk/paths'
import type { Machine, Place } from '../disk/place'
import { AgentView } from '../preview/agent-view'
import { definitionsIn } from '../preview/definitions'
import { rightPlaceOf } from '../preview/right-place'
import { crawl } from './crawl'
import { personalLockPath, PROJECT_LOCK } from './lock-paths'
import { nowhere } from './personal'
import { declaresPrograms } from './program-files'
import { indexProject } from './project-index'

const SKILL_FOLDERS = agents.flatMap(({ names }) => names.skills).map((name) => `/${name.toLowerCase()}/`)

interface Options {
  /** Also allows `.gitignore`, the skills' lock files and the agents' settings. */
  forFix?: boolean
  /** Folders whose previews count too, for an import that lies outside its importer's project. */
  from?: readonly string[]
}

/** Throws unless Foreword may open or write this path for a person. If only a project's import, link or setting makes it so, returns that project. */
export function requireEditable(
  machine: Machine,
  at: string,
  { forFix = false, from = [] }: Options = {},
): string | undefined {
  const personal = nowhere(machine)
  const { path, files } = personal
  if (path.resolve(at) !== at) throw new InputError(`${at} is not a plain absolute path.`)
  const chain = linkChain(files, at)
  if ([at, ...chain].some(isInGit)) throw new InputError(`${at} is in a \`.git\` folder, which Foreword leaves alone.`)

  const slashed = at.replaceAll(path.sep, '/')
  const kind = kindOf(slashed)
  // Also if a guidance file imports it: the editor would show its hooks and keys, and put them in drafts.
  if (!forFix && declaresPrograms(at))
    throw new InputError(
      `${at} is off limits to Foreword. It may hold keys for hooks or MCP servers, so it is never opened.`,
    )
  if (kind === 'settings' && !forFix && !isBundled(personal, at))
    throw new InputError(
      `${at} is off limits to Foreword. An agent’s settings may hold keys, so Foreword never opens them.`,
    )
  if (kind === 'settings' || path.basename(at) === '.gitignore' ? forFix : kind) return undefined
  if (forFix && (path.basename(at) === PROJECT_LOCK || at === personalLockPath(machine))) return undefined
  if (SKILL_FOLDERS.some((folder) => `${slashed.toLowerCase()}/`.includes(folder)) || isBundled(personal, at))
    return undefined
  const isPersonal = personalPlaces(machine).some(
    (own) =>
      own.kind !== 'plugins' &&
      (forFix || own.role !== 'settings') &&
      (own.kind === 'file' ? own.path === at : isWithin(path, own.path, at)),
  )
  if (isPersonal || isMemory(personal, at) || isStray(personal, at)) return undefined

  const isThis = (other: string): boolean => linkChain(files, other).includes(chain[0] ?? at)
  for (const place of placesNear(personal, path.dirname(at), from)) {
    const names = (agent: Agent): boolean => filesNamedBy(new AgentView(agent, place), forFix).some(isThis)
    if (agents.some(names)) return place === personal ? undefined : place.project
  }
  const more = forFix ? ', `.gitignore` and agents’ settings' : ''
  throw new InputError(
    `${at} is off limits to Foreword, which opens and writes only guidance, rules, skills, commands, sub-agents, output styles${more}, and the files that they import.`,
  )
}

function filesNamedBy(view: AgentView, withSettings: boolean): string[] {
  const sources = view.sources().filter(({ role }) => withSettings || role !== 'settings')
  const { found, prompts = [] } = view.skills()
  const paths = [...sources, ...found, ...prompts].flatMap(({ path }) => path ?? [])
  return [...paths, ...definitionsIn(view).flatMap(({ file }) => file ?? [])]
}

/** Guidance that is meant for an agent, under a wrong name or in a wrong folder. */
function isStray(personal: Place, at: string): boolean {
  const { path, files } = personal
  // A link, also to a folder on the way, could lead to anything.
  if (files.isLink(at)) return false
  if (isLocalVariant(path.basename(at))) return true
  const place = personal.at(folderGovernedBy(personal.files, path.parse(at).root, at))
  return agents.some((agent) => {
    const right = rightPlaceOf(agent, new Run(place, agent.name), at)
    if (!right) return false
    const holder = right.holder ?? path.dirname(at)
    return place.canonical(at) === path.join(files.realPath(holder) ?? holder, path.relative(holder, at))
  })
}

/** A stray `SKILL.md` in the home folder does not make all of it a skill. */
function isBundled({ files, path, machine }: Place, at: string): boolean {
  for (const folder of ancestors(path, path.dirname(at))) {
    if (isWithin(path, folder, machine.home)) break
    if (['SKILL.md', 'skill.md'].some((name) => files.isFile(path.join(folder, name)))) return true
    if (files.isPresent(path.join(folder, '.git'))) break
  }
  return false
}

/** The working folders whose previews may name a file, likeliest first. A project is crawled only as a last resort. */
function* placesNear(personal: Place, own: string, others: readonly string[]): Generator<Place> {
  const { files, path, machine } = personal
  const holdsGuidance = (folder: string): boolean =>
    folder !== machine.home &&
    files.sortedEntries(folder).some(({ name }) => PLAIN_NAME.test(name) || toolFolders.has(name))
  // What the personal files lead to is the user's own, whoever else points to it.
  yield personal
  const folders = [own, ...others]
  const above = new Set(folders.flatMap((folder) => ancestors(path, folder)).filter(holdsGuidance))
  for (const folder of above) yield personal.at(folder)
  for (const top of new Set(folders.flatMap((folder) => personal.at(folder).repository?.top ?? []))) {
    const index = indexProject(files, top, runTask(crawl(machine.disk, path, { path: top, exclude: [] })))
    for (const folder of index.folders) if (!above.has(folder)) yield personal.at(folder)
  }
}

/** Where any agent looks for the user's own files: each as spelled, and at each entry that its links lead to. */
export function personalPlaces(machine: Machine): PersonalPlace[] {
  const place = nowhere(machine)
  return agents
    .flatMap((agent) => agent.personal(new Run(place, agent.name)))
    .flatMap((own) => [...new Set([own.path, ...linkChain(place.files, own.path)])].map((path) => ({ ...own, path })))
}

/** Whether a file is among the notes that an agent keeps about some project. */
export function isMemory(place: Place, at: string): boolean {
  return agents.some((agent) => agent.isMemory?.(new Run(place, agent.name), at))
}
