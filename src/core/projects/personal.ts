import type { Agent, PersonalPlace } from '../agent-kit/agent'
import { Run } from '../agent-kit/run'
import { walkFolder } from '../agent-kit/walk-folder'
import { agents as allAgents } from '../agents/registry'
import { isWithin } from '../disk/paths'
import { pathOf, Place, type Machine } from '../disk/place'
import { AgentView } from '../preview/agent-view'
import { identityOf } from '../preview/arrival'
import { indexedFile } from './project-index'
import { readerOf } from './summary'
import type { FileDetail, FileKind, IndexedFile, ProjectIndex } from './types'

export interface PersonalLocation extends PersonalPlace {
  /** The agents that look there. */
  agents: string[]
  isPresent: boolean
  /** What it holds, if it is a link. */
  link?: string
  /** An earlier location with the same text. */
  copyOf?: string
  /** The file itself, or those in the folder. */
  files: FileDetail[]
}

/** A working folder that is in no project, so that only personal files count. It does not exist. */
export function nowhere(machine: Machine): Place {
  const path = pathOf(machine)
  return new Place(machine, path.join(path.parse(machine.home).root, 'no project'))
}

/** Every place where any agent looks for the user's own files, once each. */
function locationsOf(place: Place): (PersonalPlace & { agents: string[] })[] {
  const byPath = new Map<string, PersonalPlace & { agents: string[] }>()
  for (const agent of allAgents) {
    // Memory lies in the home folder, but belongs to one project.
    for (const own of agent.personal(new Run(place, agent.name)).filter(({ role }) => role !== 'memory')) {
      byPath.set(own.path, { ...own, agents: [...(byPath.get(own.path)?.agents ?? []), agent.id] })
    }
  }
  return [...byPath.values()]
}

/** The folders that hold those places, and the ones that hold what the places link to. */
export function personalFolders(place: Place): string[] {
  const { path, files } = place
  return locationsOf(place).flatMap(({ path: at, kind }) => {
    const real = files.realPath(at) ?? at
    return [path.dirname(at), kind === 'file' ? path.dirname(real) : real]
  })
}

// A change asks about each of its files.
const spellingsIn = new WeakMap<Place, PersonalPlace[]>()

/** The one of those places that is this path or holds it. */
export function personalPlaceOf(place: Place, at: string): PersonalPlace | undefined {
  const spellings =
    spellingsIn.get(place) ?? locationsOf(place).flatMap((own) => [own, { ...own, path: place.canonical(own.path) }])
  spellingsIn.set(place, spellings)
  const holders = spellings.filter(({ path }) => isWithin(place.path, path, at))
  // A folder of skills inside a plugin is still the plugin's.
  return holders.find(({ kind }) => kind === 'plugins') ?? holders[0]
}

export const isPersonalPath = (place: Place, at: string): boolean => personalPlaceOf(place, at) !== undefined

const IN_FOLDERS = {
  rules: ['rule', /\.mdc?$/i],
  skills: ['skill', /^skill\.md$/i],
  commands: ['command', /\.md$/i],
  'sub-agents': ['sub-agent', /\.(md|toml)$/i],
  styles: ['output-style', /\.md$/i],
} as const

function filesAt(place: Place, { path, kind, role, endings = {} }: PersonalPlace): IndexedFile[] {
  const { files, machine } = place
  const indexed = (at: string, as: FileKind): IndexedFile => ({
    ...indexedFile(files, machine.home, at, as),
    folder: machine.home,
  })
  if (role === 'settings' || !files.isPresent(path)) return []
  if (kind === 'file') return [indexed(path, role ?? 'guidance')]
  if (kind === 'plugins') return []
  const [as, pattern] = IN_FOLDERS[kind]
  return walkFolder(new Run(place, 'Foreword'), path, {
    enters: ({ names }) => !/^(\.|node_modules$)/.test(names.at(-1) ?? ''),
  }).flatMap(({ path: at, names }) => {
    const name = names.at(-1) ?? ''
    const special = Object.entries(endings).find(([ending]) => name.toLowerCase().endsWith(ending))?.[1]
    return special || pattern.test(name) ? indexed(at, special ?? as) : []
  })
}

/** The user's own files, in the shape of a project. */
export function indexPersonal(place: Place): ProjectIndex {
  const { files, machine } = place
  const locations = locationsOf(place)
  const imports = allAgents
    .flatMap((agent) => new AgentView(agent, place).sources())
    .filter(({ importedBy, scope, fate }) => importedBy && scope === 'personal' && (fate === 'sent' || fate === 'cut'))
    .map(({ path }) => ({ ...indexedFile(files, machine.home, path, 'import'), folder: machine.home }))
  const all = [...locations.flatMap((location) => filesAt(place, location)), ...imports]
  return {
    path: machine.home,
    state: 'ready',
    files: [...new Map(all.reverse().map((file) => [file.path, file])).values()].reverse(),
    settings: locations.flatMap(({ role, path }) => (role === 'settings' ? path : [])),
    brokenLinks: locations
      .filter(({ kind }) => kind !== 'file' && kind !== 'plugins')
      .flatMap(({ path }) => [path, ...files.sortedEntries(path).map(({ name }) => place.path.join(path, name))])
      .filter((at) => files.isLink(at) && !files.exists(at)),
    folders: [place.cwd],
  }
}

/** Every personal location of every agent, present or not, with which of `agents` read what is there. */
export function personalLocations(place: Place, agents: readonly Agent[]): PersonalLocation[] {
  const { files } = place
  const views = agents.map((agent) => new AgentView(agent, place))
  const firstWithText = new Map<string, IndexedFile>()
  return locationsOf(place).map((location) => {
    const held = filesAt(place, location)
    const stat = files.ownStat(location.path)
    const link = 'target' in stat ? stat.target : undefined
    const [file] = location.kind === 'file' && link === undefined ? held : []
    const text = file && files.text(file.path)?.replaceAll('\r\n', '\n').trim()
    const first = text ? firstWithText.get(text) : undefined
    if (file && text && !first) firstWithText.set(text, file)
    return {
      ...location,
      isPresent: files.isPresent(location.path),
      link,
      copyOf: file && first && identityOf(first) !== identityOf(file) ? first.path : undefined,
      files: held.map((each) => ({ ...each, readers: views.flatMap((view) => readerOf(view, each)) })),
    }
  })
}
