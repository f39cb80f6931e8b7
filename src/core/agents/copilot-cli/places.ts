import { walkUp } from '../../agent-kit/guidance-steps'
import type { Run, SourceDetails } from '../../agent-kit/run'
import { codeUnitOrder } from '../../text/order'
import type { SourceFile } from '../../text/source-file'

export const PERSONAL_NAME = 'copilot-instructions.md'
export const GITHUB_NAME = `.github/${PERSONAL_NAME}`
export const NAMES = [GITHUB_NAME, 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md']

export function rootOf(run: Run): string {
  return run.repository?.top ?? run.realCwd
}

/** A folder's name in each folder from the working folder up to the root, or else to home. `~/.claude` is never read. */
export function alongChain(run: Run, name: string): string[] {
  const home = run.files.realPath(run.home) ?? run.home
  return walkUp(run, run.realCwd, run.repository?.top ?? home)
    .filter((folder) => folder !== home || !name.startsWith('.claude/'))
    .map((folder) => run.path.join(folder, name))
}

export function configFolder(run: Run): string {
  return run.env.COPILOT_HOME ? run.path.resolve(run.realCwd, run.env.COPILOT_HOME) : run.inHome('.copilot')
}

/** Where older versions kept the personal file. It is moved on start if the usual place has none. */
export function formerPersonalFile(run: Run): string | undefined {
  const { COPILOT_HOME, XDG_CONFIG_HOME } = run.env
  if (COPILOT_HOME || !XDG_CONFIG_HOME) return undefined
  return run.path.resolve(run.realCwd, XDG_CONFIG_HOME, '.copilot', PERSONAL_NAME)
}

/** The folders that a variable lists. A `~` is not expanded. */
export function foldersIn(run: Run, variable: string): string[] {
  const typed = (run.env[variable] ?? '').split(',').map((part) => part.trim())
  return [...new Set(typed.filter(Boolean).map((part) => run.path.resolve(run.realCwd, part)))]
}

/** Reads the file of this name in any letter case. The folders on the way must be spelled exactly. */
export function readNamed(run: Run, folder: string, name: string, because?: string): SourceFile | undefined {
  const { path, files } = run
  const details: SourceDetails = { role: 'guidance', because }
  const { dir, base } = path.parse(path.join(folder, name))
  const spellings = (files.isFolder(dir) ? run.entries(dir) : [])
    .map((entry) => entry.name)
    .filter((found) => found.length === base.length && found.toLowerCase() === base.toLowerCase())
    .sort((a, b) => Number(b === base) - Number(a === base) || codeUnitOrder(a, b))

  let winner: SourceFile | undefined
  for (const at of spellings.map((spelling) => path.join(dir, spelling))) {
    if (!winner) winner = run.read(at, details)
    else run.hidden(at, winner.path, 'Copilot CLI takes only one of the names that differ in letter case.', details)
  }
  return winner
}
