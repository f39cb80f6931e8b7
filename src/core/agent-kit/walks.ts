// The ways in which agents choose the folders that they take guidance from.
import { chain, isWithin } from '../disk/paths'
import { code, list } from '../text/words'
import { nearestWith, realReadFile, walkUp } from './guidance-steps'
import type { Run } from './run'
import type { Root } from './types'

export interface FolderWalk {
  root: Root
  /** In the order that their files are sent. */
  folders: string[]
  /** Why it takes a folder's file, where that is not plain. */
  because?: (folder: string) => string | undefined
}

/** From the nearest folder that holds one of `markers`, or else from the top of the disk, down to the working folder. */
export function walkFromNearest(run: Run, markers: readonly string[]): FolderWalk & { isMarked: boolean } {
  const top = nearestWith(run, walkUp(run, run.realCwd), markers)
  const folders = walkUp(run, run.realCwd, top).reverse()
  const marker = list(markers.map(code), 'or')
  const reason = top
    ? `The nearest folder with a ${marker}.`
    : `No folder above holds a ${marker}, so ${run.agentName} reads all the way up.`
  return { root: { path: folders[0] ?? run.realCwd, reason }, folders, isMarked: top !== undefined }
}

/** The folders below the working folder that lead to the file which is read, for an agent that cannot read elsewhere. */
export function walkToReadFile(run: Run): string[] {
  const file = realReadFile(run)
  if (file === undefined) return []
  if (!isWithin(run.path, run.realCwd, file)) {
    run.warn(`${run.agentName} cannot read ${run.show(file)}, because it is outside the working folder.`)
  }
  return chain(run.path, run.realCwd, run.path.dirname(file)).slice(1)
}
