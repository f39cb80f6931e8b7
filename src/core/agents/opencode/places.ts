import { walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead } from '../../agent-kit/verdicts'
import { code } from '../../text/words'

export const NAMES = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md']

/** What a variable such as `OPENCODE_DISABLE_CLAUDE_CODE` does to a file, if any of these is set. */
function switchedOff(run: Run, what: string, ...endings: string[]): Verdict | undefined {
  const variable = endings
    .map((ending) => `OPENCODE_DISABLE_${ending}`)
    .find((name) => /^(1|true)$/i.test(run.env[name] ?? ''))
  return variable
    ? notRead('switched off', `${code(variable)} makes opencode leave out ${what}.`, 'switched-off')
    : undefined
}

export const projectOff = (run: Run): Verdict | undefined =>
  switchedOff(
    run,
    'the project’s guidance at the start, its config files and its `.opencode` folders',
    'PROJECT_CONFIG',
  )

export const claudeFilesOff = (run: Run): Verdict | undefined =>
  switchedOff(run, 'every `CLAUDE.md`', 'CLAUDE_CODE_PROMPT', 'CLAUDE_CODE')

export const claudeSkillsOff = (run: Run): Verdict | undefined =>
  switchedOff(run, '`.claude/skills`', 'CLAUDE_CODE_SKILLS', 'CLAUDE_CODE', 'EXTERNAL_SKILLS')

export const sharedSkillsOff = (run: Run): Verdict | undefined =>
  switchedOff(run, '`.agents/skills`', 'EXTERNAL_SKILLS')

export function pathInVariable(run: Run, name: string): string | undefined {
  const value = run.env[name]
  return value ? run.path.resolve(run.realCwd, value) : undefined
}

export function configFolder(run: Run): string {
  return run.path.join(pathInVariable(run, 'XDG_CONFIG_HOME') ?? run.inHome('.config'), 'opencode')
}

export function guidanceFolder(run: Run): string {
  return pathInVariable(run, 'OPENCODE_CONFIG_DIR') ?? configFolder(run)
}

export function personalFiles(run: Run): [own: string, claude: string] {
  return [run.path.join(guidanceFolder(run), 'AGENTS.md'), run.inHome('.claude', 'CLAUDE.md')]
}

export function systemFolder({ platform, env, path }: Run): string {
  if (platform === 'win32') return path.join(env.ProgramData || 'C:\\ProgramData', 'opencode')
  return platform === 'darwin' ? '/Library/Application Support/opencode' : '/etc/opencode'
}

/** Nearest first, up to the top of the repository or else of the disk. */
export function walk(run: Run): string[] {
  return walkUp(run, run.realCwd, run.repository?.top)
}

export function personalDotFolders(run: Run): string[] {
  return [run.inHome('.opencode'), pathInVariable(run, 'OPENCODE_CONFIG_DIR') ?? []].flat()
}

export interface Folder {
  path: string
  off?: Verdict
}

export interface OwnFolder extends Folder {
  scope: 'personal' | 'project'
}

export function dotFolders(run: Run): OwnFolder[] {
  const personal = personalDotFolders(run)
  const off = projectOff(run)
  const walked = walk(run).map((folder) => run.path.join(folder, '.opencode'))
  return [...new Set([...walked, ...personal])].map((path) =>
    personal.includes(path) ? { path, scope: 'personal' } : { path, scope: 'project', off },
  )
}

/** The config folder and then the dot folders, each once. */
export function ownFolders(run: Run): OwnFolder[] {
  const config = configFolder(run)
  return [{ path: config, scope: 'personal' }, ...dotFolders(run).filter(({ path }) => path !== config)]
}

/** opencode expands `~/` only: not `~` alone, nor `~\`. */
export function withHome(run: Run, written: string): string {
  return written.startsWith('~/') ? run.inHome(written.slice(2)) : written
}
