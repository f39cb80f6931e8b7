import type { Run } from '../../agent-kit/run'
import { isWithin } from '../../disk/paths'

export const DEFAULT_NAME = 'GEMINI.md'

/** `GEMINI_CLI_HOME` stands in for the home folder, not for `~/.gemini`. */
export function inGeminiHome(run: Run, ...parts: string[]): string {
  return run.path.resolve(run.realCwd, run.env.GEMINI_CLI_HOME || run.home, ...parts)
}

export function inPersonal(run: Run, ...parts: string[]): string {
  return inGeminiHome(run, '.gemini', ...parts)
}

export function systemFolder({ platform }: Run): string {
  if (platform === 'win32') return 'C:\\ProgramData\\gemini-cli'
  return platform === 'darwin' ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli'
}

/** A folder as Gemini CLI compares it: without case on macOS and Windows. */
export function folded({ platform }: Run, folder: string): string {
  return platform === 'win32' || platform === 'darwin' ? folder.toLowerCase() : folder
}

export function covers(run: Run, folder: string, at: string): boolean {
  return isWithin(run.path, folded(run, folder), folded(run, at))
}
