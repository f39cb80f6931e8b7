import { Failure } from './disk'
import type { Files } from './files'
import { ancestors } from './paths'

/** The file, or the folder that would take it. */
export function isUnwritable(files: Files, at: string): boolean {
  const folder = ancestors(files.path, files.path.dirname(at)).find((each) => files.exists(each)) ?? at
  return [files.ownStat(at), files.stat(folder)].some((stat) => !(stat instanceof Failure) && stat.isReadOnly)
}
