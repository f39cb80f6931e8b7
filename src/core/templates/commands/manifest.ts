import type { Files } from '../../disk/files'
import type { Parsed } from '../../formats/parsed'

export const TASKS = ['install', 'build', 'test', 'lint', 'format', 'typecheck', 'dev'] as const
export type ProjectTask = (typeof TASKS)[number]
export type Commands = Partial<Record<ProjectTask, string>>

export interface Surroundings {
  files: Files
  /** The folder of the manifest. */
  folder: string
  /** That folder and those above it in the repository, nearest first. */
  upward: readonly string[]
}

/** A kind of file that tells how a project is built. */
export interface Manifest {
  /** The first of these that is there counts. */
  names: readonly string[]
  commands(text: string, around: Surroundings): Parsed<Commands>
}

const USUAL_NAMES: Record<ProjectTask, readonly string[]> = {
  install: ['deps', 'setup', 'bootstrap', 'install'],
  build: ['build', 'compile'],
  test: ['test', 'tests', 'test:unit'],
  lint: ['lint'],
  format: ['format', 'fmt'],
  typecheck: ['typecheck', 'type-check', 'check-types', 'check:types', 'tsc'],
  dev: ['dev', 'start', 'serve', 'run'],
}

/** Picks for each task the script or target that has a usual name for it. */
export function byName(defined: readonly string[], commandOf: (name: string) => string): Commands {
  const commands: Commands = {}
  for (const task of TASKS) {
    const name = USUAL_NAMES[task].find((usual) => defined.includes(usual))
    if (name) commands[task] = commandOf(name)
  }
  return commands
}

export function plainText(text: string): string {
  return text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n')
}

export function hasAny(files: Files, folder: string, names: readonly string[]): boolean {
  return names.some((name) => files.isFile(files.path.join(folder, name)))
}
