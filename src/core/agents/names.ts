// The file and folder names that matter to any agent. Letter case is ignored, so that a misspelled file is noticed.
import type { Agent, ProjectNames } from '../agent-kit/agent'
import type { Role } from '../agent-kit/types'
import type { Files } from '../disk/files'
import { agents, checkedByDefault } from './registry'

function gather(pick: (names: ProjectNames) => readonly string[] | undefined, among = agents): string[] {
  const all = among.flatMap(({ names }) => (pick(names) ?? []).flatMap((name) => spellingsOf(name, names)))
  return [...new Set(all.map((name) => name.toLowerCase()))]
}

function spellingsOf(name: string, { spellings }: ProjectNames): string[] {
  if (!spellings || !name.startsWith(`${spellings.of}/`)) return [name]
  return [name, ...spellings.others.map((other) => other + name.slice(spellings.of.length))]
}

const guidanceFiles = gather(({ files }) => files)
const systemFiles = gather(({ system }) => system)
const settingsFiles = gather(({ settings }) => settings)
const ruleFolders = gather(({ rules }) => rules?.map(({ folder }) => folder))
const skillFolders = gather(({ skills }) => skills)
const editorSettings = agents
  .filter(({ names }) => names.isEditor)
  .flatMap(({ names, installed }) => [
    ...(names.settings ?? []),
    ...(installed.profiles ?? []).map((profile) => `${profile}/settings.json`),
  ])
  .map((name) => name.toLowerCase())
const commandFolders = gather(({ commands }) => commands)
const commandEndings = new Map(
  agents.flatMap(({ names }) => names.commands?.map((folder) => [folder, names.commandEnding] as const) ?? []),
)
const styleFolders = gather(({ styles }) => styles)
const pluginFolders = gather(({ plugins }) => plugins)
const subAgentFolders = agents.flatMap(({ names }) => names.subAgents ?? [])

const hiddenTops = (names: readonly string[]): Set<string> =>
  new Set(names.flatMap((name) => /^[._][^/]+(?=\/)/.exec(name) ?? []))

/** The hidden folders, such as `.claude`, that any agent keeps guidance in. */
export const guidanceFolders: ReadonlySet<string> = hiddenTops([
  ...guidanceFiles,
  ...systemFiles,
  ...ruleFolders.map((folder) => `${folder}/`),
])

/** Those, and the ones that hold skills, commands or settings. */
export const toolFolders: ReadonlySet<string> = new Set([
  ...guidanceFolders,
  ...hiddenTops([...skillFolders, ...commandFolders, ...styleFolders, ...settingsFiles]),
  ...hiddenTops(subAgentFolders.map(({ folder }) => folder)),
  ...hiddenTops(
    agents
      .flatMap(({ hallmarks }) => [...(hallmarks?.folders ?? []), ...(hallmarks?.sharedFolders ?? [])])
      .map((folder) => `${folder}/`),
  ),
])

/** In any letter case, so that a misspelled folder is noticed. */
export const isToolFolder = (name: string): boolean =>
  (name[0] === '.' || name[0] === '_') && toolFolders.has(name.toLowerCase())

const lastPart = (name: string): string => name.slice(name.lastIndexOf('/') + 1)
const fileNames = new Set([...guidanceFiles, ...systemFiles].map(lastPart))

/** A quick test of the last part of a path alone. */
export function mayBeGuidance(name: string): boolean {
  return isGuidanceName(name) || /\.mdc?$/i.test(name)
}

/** The last part of a name that some agent reads, whatever folder it should be in. */
export const isGuidanceName = (name: string): boolean => fileNames.has(name.toLowerCase())

const plainNames = [...guidanceFiles, ...settingsFiles, 'skill.md'].filter((name) => !name.includes('/'))

/** Matches the names of the files that matter outside a tool's folder. */
export const PLAIN_NAME = new RegExp(`^(?:${plainNames.join('|').replaceAll('.', '\\.')})$`, 'i')

/** What some agent would take a file for, given its path below a project with `/` between the parts. */
export function roleOf(relativePath: string): Extract<Role, 'rule' | 'system' | 'guidance'> | undefined {
  const at = `/${relativePath.toLowerCase()}`
  const isIn = (folders: readonly string[]): boolean => folders.some((folder) => at.includes(`/${folder}/`))
  // A folder of rules may hold those of skills and commands.
  if (isIn(ruleFolders) && /\.mdc?$/.test(at) && !isIn(skillFolders) && !isIn(commandFolders)) return 'rule'
  if (systemFiles.some((name) => at.endsWith(`/${name}`))) return 'system'
  return guidanceFiles.some((name) => at.endsWith(`/${name}`)) ? 'guidance' : undefined
}

/** The same, for all other kinds of file too. */
export function kindOf(
  relativePath: string,
): ReturnType<typeof roleOf> | 'skill' | 'command' | 'sub-agent' | 'output-style' | 'settings' {
  const at = `/${relativePath.toLowerCase()}`
  if (at.endsWith('/skill.md')) return 'skill'
  if (commandFolders.some((folder) => at.includes(`/${folder}/`) && at.endsWith(commandEndings.get(folder) ?? '.md')))
    return 'command'
  const role = roleOf(relativePath)
  if (role) return role
  if (subAgentFolders.some(({ folder, ending }) => at.includes(`/${folder}/`) && at.endsWith(ending)))
    return 'sub-agent'
  if (styleFolders.some((folder) => at.includes(`/${folder}/`)) && at.endsWith('.md')) return 'output-style'
  return settingsFiles.some((name) => at.endsWith(`/${name}`)) ? 'settings' : undefined
}

/**
 * Tells the paths that matter only to agents which have to be asked for, and are not among `audited`. An audit leaves
 * those alone, so that supporting one more agent brings no new findings to people who do not use it.
 */
export function forOthersTest(audited: readonly Agent[]): (slashed: string) => boolean {
  const all = ({ files, rules = [], subAgents = [], skills, commands = [], settings = [] }: ProjectNames): string[] => [
    ...[files, skills, commands, settings].flat(),
    ...[...rules, ...subAgents].map(({ folder }) => folder),
  ]
  const known = new Set(gather(all, [...checkedByDefault, ...audited]))
  const isKnown = (name: string): boolean => known.has(name) || (name.endsWith('.md') && known.has(lastPart(name)))
  const others = gather(all).filter((name) => !isKnown(name))
  return (slashed) => others.some((name) => `/${slashed.toLowerCase()}/`.includes(`/${name}/`))
}

export const isEditorSettings = (slashed: string): boolean =>
  editorSettings.some((name) => `/${slashed.toLowerCase()}`.endsWith(`/${name}`))

/** Whether a path, written with `/`, lies where some agent installs a project's plugins. */
export function isAmongProjectPlugins(slashed: string): boolean {
  return pluginFolders.some((folder) => `/${slashed.toLowerCase()}`.includes(`/${folder}/`))
}

/** Dependencies and build output hold other people's guidance, or copies. */
export const PASSED_OVER: ReadonlySet<string> = new Set([
  ...['node_modules', 'bower_components', 'vendor', 'Pods', 'venv', 'site-packages', '__pycache__'],
  ...['dist', 'build', '_build', 'out', 'target', 'coverage'],
])

/** The folder that a file speaks for: its own, or the one that holds its `.claude` or the like. */
export function folderGovernedBy({ path }: Files, top: string, file: string): string {
  const folders = path.relative(top, path.dirname(file)).split(path.sep)
  // A name such as `_agents` is also that of ordinary folders of code, whose guidance is their own.
  const isOrdinary = (name: string): boolean =>
    name[0] === '_' && PLAIN_NAME.test(path.basename(file)) && !/^skill\.md$/i.test(path.basename(file))
  const toolFolder = folders.findIndex((name) => isToolFolder(name) && !isOrdinary(name))
  return path.resolve(top, ...(toolFolder < 0 ? folders : folders.slice(0, toolFolder)))
}
