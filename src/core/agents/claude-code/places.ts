// The folders that Claude Code goes by.
import { nearestWith, walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import { repositoryAt } from '../../disk/git'

export const PROJECT_NAMES = ['CLAUDE.md', '.claude/CLAUDE.md']
export const LOCAL_NAME = 'CLAUDE.local.md'
export const AGENTS_NAMES = ['AGENTS.md', '.claude/AGENTS.md']
export const RULES = '.claude/rules'

export interface Places {
  /** The personal folder. */
  config: string
  /** The file that holds what the user has approved. */
  state: string
  managed: string
  realHome: string
  /** The nearest folder with a `.git`. */
  top?: string
  /** The main checkout, or the working folder if there is no repository. */
  main: string
}

export function placesOf(run: Run): Places {
  const { path, files, realCwd } = run
  const moved = run.env.CLAUDE_CONFIG_DIR ? path.resolve(realCwd, run.env.CLAUDE_CONFIG_DIR) : undefined
  const top = nearestWith(run, walkUp(run, realCwd), ['.git'])
  return {
    config: moved ?? run.inHome('.claude'),
    state: path.join(moved ?? run.home, '.claude.json'),
    managed: managedFolder(run),
    realHome: files.realPath(run.home) ?? run.home,
    top,
    main: mainAt(run, top) ?? realCwd,
  }
}

/** What `main` would be in another working folder. */
export function mainOf(run: Run, folder: string): string {
  return mainAt(run, nearestWith(run, walkUp(run, folder), ['.git'])) ?? folder
}

function mainAt({ files }: Run, top: string | undefined): string | undefined {
  return top && (repositoryAt(files, top)?.main ?? top)
}

function managedFolder({ platform }: Run): string {
  if (platform === 'win32') return 'C:\\Program Files\\ClaudeCode'
  return platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code'
}
