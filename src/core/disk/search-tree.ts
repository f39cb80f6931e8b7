import type { PlatformPath } from 'node:path'
import { byteOrder } from '../text/order'
import { Failure, type Disk, type TreeResult, type TreeSearch } from './disk'

export const MAX_SEARCH_ENTRIES = 200_000

/** `Disk.search` for anything that can list a folder. */
export function searchTree(disk: Pick<Disk, 'scan'>, path: PlatformPath, root: string, search: TreeSearch): TreeResult {
  const result: TreeResult = { found: [], unreadable: [], complete: true }
  let seen = 0

  function visit(folder: string, names: string[]): void {
    const entries = disk.scan(folder)
    if (entries instanceof Failure) return void result.unreadable.push(names)
    seen += entries.length
    const relevant = entries.filter((entry) =>
      entry.kind === 'folder' ? search.enters(entry.name) : search.wants(entry),
    )
    for (const { name, kind } of relevant.sort((a, b) => byteOrder(a.name, b.name))) {
      if (kind !== 'folder') result.found.push([...names, name])
      else if (seen > MAX_SEARCH_ENTRIES) result.complete = false
      else visit(path.join(folder, name), [...names, name])
    }
  }

  visit(root, [])
  return result
}
