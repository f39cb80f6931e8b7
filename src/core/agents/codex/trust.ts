import { walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import { repositoryAt } from '../../disk/git'
import { isRecord, valueAt } from '../../formats/json'
import type { Setting } from './config'

export interface Trust {
  isTrusted: boolean
  reason: string
}

/** For trust and `.codex` folders, a `.git` folder counts only if it has a `HEAD`. */
export function holdsMarker(run: Run, folder: string, name: string): boolean {
  const marker = run.path.join(folder, name)
  return run.files.exists(name === '.git' && run.files.isFolder(marker) ? run.path.join(marker, 'HEAD') : marker)
}

/** The first entry for one of `folders`, or else for the repository's main checkout. Parents pass nothing down. */
export function trustOf(run: Run, personal: readonly Setting[], folders: readonly string[]): Trust | undefined {
  const tables = personal.flatMap(({ path, value }) => {
    const projects = valueAt(value, 'projects')
    return isRecord(projects) ? [{ path, projects }] : []
  })
  if (tables.length === 0) return undefined

  const top = walkUp(run, run.realCwd).find((folder) => holdsMarker(run, folder, '.git'))
  const repository = top === undefined ? [] : [repositoryAt(run.files, top)?.main ?? top]
  for (const folder of [...folders, ...repository]) {
    for (const { path, projects } of tables) {
      const level = valueAt(projects, keyFor(run, projects, folder), 'trust_level')
      if (level !== 'trusted' && level !== 'untrusted') continue
      return { isTrusted: level === 'trusted', reason: `${run.show(path)} marks ${run.show(folder)} as ${level}.` }
    }
  }
  return undefined
}

function keyFor(run: Run, projects: Record<string, unknown>, folder: string): string {
  if (run.platform !== 'win32') return folder
  return Object.keys(projects).find((key) => key.toLowerCase() === folder.toLowerCase()) ?? folder
}
