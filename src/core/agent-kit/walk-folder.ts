import type { Entry } from '../disk/disk'
import { byteOrder } from '../text/order'
import { number } from '../text/words'
import type { Run } from './run'

const MAX_WALKED_ENTRIES = 20_000

export interface Walked {
  /** As walked: links are not resolved. */
  path: string
  /** The names from the top of the walk down to this entry. */
  names: string[]
  isLink: boolean
}

export interface Walk {
  /** How to sort each folder's entries, or `unsorted` for the file system's order. Byte order if not given. */
  order?: ((a: string, b: string) => number) | 'unsorted'
  /** Whether to go into a subfolder, or a link to one. All are entered if not given. */
  enters?: (folder: Walked) => boolean
}

/**
 * Everything below a folder of rules or skills that is not itself a folder, depth first. A link back to a folder on
 * the way down is not followed, and a walk that reaches Foreword's cap ends with a caveat.
 */
export function walkFolder(run: Run, top: string, { order = byteOrder, enters = () => true }: Walk = {}): Walked[] {
  const found: Walked[] = []
  let seen = 0

  function visit(folder: string, above: string[], realAbove: readonly (string | undefined)[]): void {
    const real = run.files.realPath(folder)
    if (realAbove.includes(real)) return
    const entries: Entry[] = [...run.entries(folder)]
    if (order !== 'unsorted') entries.sort((a, b) => order(a.name, b.name))
    for (const { name, kind } of entries) {
      if (++seen > MAX_WALKED_ENTRIES) return
      const entry = { path: run.path.join(folder, name), names: [...above, name], isLink: kind === 'link' }
      if (kind !== 'folder' && !(entry.isLink && run.files.isFolder(entry.path))) found.push(entry)
      else if (enters(entry)) visit(entry.path, entry.names, [...realAbove, real])
    }
  }

  if (run.files.isPresent(top)) visit(top, [], [])
  if (seen > MAX_WALKED_ENTRIES) {
    run.warn(`Foreword stopped searching ${run.show(top)} after ${number(MAX_WALKED_ENTRIES)} entries.`)
  }
  return found
}
