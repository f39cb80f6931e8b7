import { nearestWith, walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import type { Root } from '../../agent-kit/types'
import { chain } from '../../disk/paths'
import { isBlank, SPACE } from '../../text/space'

export const NAMES = ['AGENTS.md', 'CLAUDE.md']
const REPOSITORY_MARKERS = ['.git', '.jj', '.hg']

export interface Folders {
  /** Where guidance starts. */
  top: string
  isInRepository: boolean
  /** From `top` down to the working folder. */
  chain: string[]
  /** Where the search for skills ends. */
  project: string
}

export function foldersOf(run: Run): Folders {
  const { path, files, realCwd } = run
  const home = realHome(run)
  const searched = walkUp(run, realCwd, home).filter((folder) => folder !== home || folder === realCwd)
  const marked = nearestWith(run, searched, REPOSITORY_MARKERS)
  const top = marked ?? realCwd
  const folders = chain(path, top, realCwd)
  const project = folders.findLast((folder) => files.isFolder(path.join(folder, '.luxe'))) ?? top
  return { top, isInRepository: marked !== undefined, chain: folders, project }
}

export function rootOf(run: Run, { top, project, isInRepository }: Folders): Root {
  if (project !== top) {
    const reason = `The nearest folder with a \`.luxe\` folder, which matters for skills only. Guidance starts at ${run.show(top)}.`
    return { path: project, reason }
  }
  if (isInRepository) return { path: top, reason: 'The nearest folder with a `.git`, `.jj` or `.hg`.' }
  const none = hasRepositoryAtHome(run)
    ? 'Luxe does not count a repository at the home folder'
    : 'Luxe finds no `.git`, `.jj` or `.hg`'
  return { path: top, reason: `${none}, so the working folder stands in for the project.` }
}

/** Whether the search upwards ends at a home folder that is a repository. */
export function hasRepositoryAtHome(run: Run): boolean {
  const home = realHome(run)
  return walkUp(run, run.realCwd).includes(home, 1) && nearestWith(run, [home], REPOSITORY_MARKERS) !== undefined
}

export function configFolder(run: Run): string {
  const usual =
    run.platform === 'win32' ? (folderFrom(run, 'APPDATA') ?? run.inHome('AppData', 'Roaming')) : run.inHome('.config')
  return folderFrom(run, 'LUXE_CONFIG_DIR') ?? run.path.join(folderFrom(run, 'XDG_CONFIG_HOME') ?? usual, 'luxe')
}

/** A blank variable counts as unset. */
export function folderFrom(run: Run, variable: string): string | undefined {
  const value = run.env[variable] ?? ''
  return isBlank(value, SPACE.unicode) ? undefined : run.path.resolve(run.realCwd, value)
}

export function realHome({ files, home }: Run): string {
  return files.realPath(home) ?? home
}
