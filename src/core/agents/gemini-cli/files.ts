import type { Memory } from '../../agent-kit/agent'
import { nearestWith, walkUp } from '../../agent-kit/guidance-steps'
import type { Run, SourceDetails } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import type { Verdict } from '../../agent-kit/types'
import { Failure } from '../../disk/disk'
import { expandHome } from '../../disk/paths'
import { isRecord, parseJson, valueAt } from '../../formats/json'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import { covers, folded, inPersonal } from './places'
import { settingsOf } from './settings'

/** The nearest folder with a boundary marker, if there is one. */
export function markedRoot(run: Run, folder: string): string | undefined {
  return nearestWith(run, walkUp(run, folder), settingsOf(run).markers)
}

export function rootOf(run: Run, folder: string): string {
  return markedRoot(run, folder) ?? folder
}

/** The working folder, and then those of `context.includeDirectories`. */
export function workspaceFolders(run: Run): string[] {
  const { path, files, realCwd } = run
  const included = settingsOf(run).includedFolders.flatMap((written) => {
    const real = files.realPath(path.resolve(realCwd, expandHome(path, run.home, written)))
    if (real !== undefined && files.isFolder(real)) return real
    run.warn(`${code(written)} in \`context.includeDirectories\` is not a folder. That stops a headless start.`)
    return []
  })
  return [realCwd, ...included]
}

/** The workspace folder that a path lies in: the innermost, if there are several. */
export function workspaceOf(run: Run, workspace: readonly string[], at: string): string | undefined {
  return workspace.filter((folder) => covers(run, folder, at)).sort((a, b) => b.length - a.length)[0]
}

export function namesIn(run: Run, folder: string): string[] {
  return settingsOf(run).names.map((name) => run.path.join(folder, name))
}

/** Every name in every folder from `top` down to `bottom`. The walk up ends short of `~/.gemini`. */
export function namesDownTo(run: Run, top: string, bottom: string): string[] {
  const folders = walkUp(run, bottom).filter((folder) => covers(run, top, folder))
  const personal = folded(run, inPersonal(run))
  const stop = folders.findIndex((folder) => folded(run, folder) === personal)
  return (stop < 0 ? folders : folders.slice(0, stop)).reverse().flatMap((folder) => namesIn(run, folder))
}

function projectIds(run: Run): [folder: string, id: unknown][] {
  const effect = 'This preview assumes that Gemini CLI then finds no private memory.'
  const projects = valueAt(readSettings(run, inPersonal(run, 'projects.json'), parseJson, effect), 'projects')
  return Object.entries(isRecord(projects) ? projects : {})
}

export function memoryFolder(run: Run): string | undefined {
  const cwd = folded(run, run.realCwd)
  const id = projectIds(run).find(([folder]) => folded(run, folder) === cwd)?.[1]
  return typeof id === 'string' ? inPersonal(run, 'tmp', id, 'memory') : undefined
}

export function otherMemories(run: Run): Memory[] {
  const { path, files, realCwd } = run
  return projectIds(run).flatMap(([folder, id]): Memory | Memory[] => {
    if (typeof id !== 'string' || folded(run, folder) === folded(run, realCwd)) return []
    const index = inPersonal(run, 'tmp', id, 'memory', 'MEMORY.md')
    if (!files.isFile(index)) return []
    const isSame = (part: (at: string) => string): boolean => folded(run, part(folder)) === folded(run, part(realCwd))
    const likeness = isSame((at) => path.basename(at))
      ? 'name'
      : isSame((at) => path.dirname(at))
        ? 'beside'
        : undefined
    return { path: index, folder, isOrphan: !files.exists(folder), likeness }
  })
}

export const MEMORY: SourceDetails = { role: 'memory', scope: 'personal' }

export function memoryFiles(run: Run): string[] {
  const folder = memoryFolder(run)
  if (folder === undefined) return []
  const index = run.path.join(folder, 'MEMORY.md')
  const others = namesIn(run, folder)
  if (!run.files.exists(index)) return [index, ...others]
  for (const at of others.filter((other) => other !== index && run.files.isFile(other))) {
    run.hidden(at, index, 'Other names count as private memory only when there is no `MEMORY.md`.', MEMORY)
  }
  return [index]
}

export function refuse(run: Run, paths: readonly string[], verdict: Verdict, details?: SourceDetails): void {
  for (const at of paths) if (run.files.isPresent(at)) run.skip(at, verdict, details)
}

/** Opens the paths that lead to a file not met before. `loaded` has the first path to each, by device and inode. */
export function openNew(
  run: Run,
  loaded: Map<string, string>,
  paths: readonly string[],
  details?: SourceDetails,
): SourceFile[] {
  return paths.flatMap((at) => {
    const file = run.files.open(at)
    if (file instanceof Failure) return run.read(at, details) ?? []
    const first = loaded.get(file.id)
    if (first === undefined) loaded.set(file.id, at)
    else if (!run.files.isSameEntry(at, first)) run.duplicate(at, first, details)
    return first === undefined ? file : []
  })
}
