import { walkUp } from '../../agent-kit/guidance-steps'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { pathsToFollow } from '../../agent-kit/settings-list'
import { expandHome, isOnNetwork } from '../../disk/paths'
import { keysAt } from '../../formats/json'
import { code } from '../../text/words'
import { isOn, profileFolder, settingsAt, whyOff } from './settings'

export const PARENTS = 'chat.useCustomizationsInParentRepositories'

/** The open folder, and with a setting those above it, up to the top of the repository. */
export const rootsOf = perRun((run): string[] => (isOn(run, PARENTS) ? rootsWithParents(run) : [run.cwd]))

export function rootsWithParents(run: Run): string[] {
  const folders = walkUp(run, run.cwd, run.home).filter((folder) => folder !== run.home)
  const top = folders.findIndex((folder) => run.files.isFolder(run.path.join(folder, '.git')))
  return top < 0 ? [run.cwd] : folders.slice(0, top + 1)
}

/** One kind of file, with the folders that hold it unless `setting` says otherwise. */
export interface Kind {
  setting: string
  personal: readonly string[]
  project: readonly string[]
  isInProfile?: boolean
  /** An added folder may be absolute, or a glob. */
  takesAnyPath?: boolean
}

export const RULES: Kind = {
  setting: 'chat.instructionsFilesLocations',
  personal: ['~/.copilot/instructions', '~/.claude/rules'],
  project: ['.github/instructions', '.claude/rules'],
  isInProfile: true,
  takesAnyPath: true,
}

export const SKILLS: Kind = {
  setting: 'chat.agentSkillsLocations',
  personal: ['~/.agents/skills', '~/.copilot/skills', '~/.claude/skills'],
  project: ['.agents/skills', '.github/skills', '.claude/skills'],
}

export const AGENTS: Kind = {
  setting: 'chat.agentFilesLocations',
  personal: ['~/.copilot/agents', '~/.claude/agents'],
  project: ['.github/agents', '.claude/agents'],
  isInProfile: true,
}

export const PROMPTS: Kind = {
  setting: 'chat.promptFilesLocations',
  personal: [],
  project: ['.github/prompts'],
  isInProfile: true,
  takesAnyPath: true,
}

export interface Folder {
  path: string
  scope: 'personal' | 'project'
  /** As the setting names it. */
  written: string
  /** What lies below `path` must match this. */
  glob?: string
  /** Why it is not searched. */
  off?: string
}

const GLOB = /[*?[{]/
// Each costs a search of a whole tree.
const MAX_GLOBS = 20

/** The profile keeps rules, prompts and agents in this one folder. */
export const profilePrompts = (run: Run): string => run.path.join(profileFolder(run), 'prompts')

export const isPlainPath = (run: Run, written: string): boolean => !GLOB.test(written) && !run.path.isAbsolute(written)

/** The personal folders and then the project's, each in order. A default one that is turned off is among them. */
export function foldersOf(run: Run, kind: Kind): Folder[] {
  const { setting, personal, project } = kind
  const valueOf = (written: string): unknown => settingsAt(run, setting, written).at(-1)?.value
  const named = settingsAt(run, setting).flatMap(({ value }) => keysAt(value))
  const added = pathsToFollow(run, setting, named)
    .filter((written) => valueOf(written) === true && !personal.includes(written) && !project.includes(written))
    .filter((written) => written.trim() !== '' && !isOnNetwork(written))
    .filter((written) => kind.takesAnyPath ?? isPlainPath(run, written))
  const unsearched = added.filter((written) => GLOB.test(written)).slice(MAX_GLOBS)
  if (unsearched.length > 0) run.warn(`Foreword searches only the first ${MAX_GLOBS} globs of ${code(setting)}.`)
  const kept = added.filter((written) => !unsearched.includes(written))

  function folder(written: string, base: string, scope: Folder['scope']): Folder {
    const parts = written.split('/')
    const wild = parts.findIndex((part) => GLOB.test(part))
    const plain = wild < 0 ? written : parts.slice(0, wild).join('/')
    return {
      path: run.path.resolve(base, expandHome(run.path, run.home, plain)),
      scope,
      written,
      glob: wild < 0 ? undefined : parts.slice(wild).join('/'),
      off: valueOf(written) === false ? whyOff(run, setting, written) : undefined,
    }
  }

  const isPersonal = (written: string): boolean => written.startsWith('~/')
  return [
    ...[...personal, ...kept.filter(isPersonal)].map((written) => folder(written, run.home, 'personal')),
    ...(kind.isInProfile ? [{ path: profilePrompts(run), scope: 'personal', written: '' } as const] : []),
    ...[...project, ...kept.filter((written) => !isPersonal(written))].flatMap((written) =>
      rootsOf(run).map((root) => folder(written, root, 'project')),
    ),
  ]
}

export const isClaudeRule = (at: string): boolean => /[\\/]\.claude[\\/]rules[\\/]/.test(at)

/** What VS Code takes a file for, by its name. */
export function kindByName(run: Run, at: string): 'prompt' | 'agent' | 'skill' | 'rule' | undefined {
  const name = run.path.basename(at)
  if (name.endsWith('.prompt.md')) return 'prompt'
  if (name.endsWith('.agent.md')) return 'agent'
  if (name === 'SKILL.md') return 'skill'
  if (name.endsWith('.instructions.md') || name === 'copilot-instructions.md') return 'rule'
  return isClaudeRule(at) && name.endsWith('.md') && name !== 'README.md' ? 'rule' : undefined
}
