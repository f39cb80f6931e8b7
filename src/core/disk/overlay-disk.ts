import type { PlatformPath } from 'node:path'
import { byteOrder } from '../text/order'
import type { Contents, Write } from './contents'
import { Failure, type Disk, type Entry, type Stat, type TreeResult, type TreeSearch } from './disk'
import { ancestors, isWithin } from './paths'

type Node = Contents | { kind: 'folder' }

/** The disk as it would be after these writes. */
export function overlayDisk(disk: Disk, path: PlatformPath, writes: readonly Pick<Write, 'path' | 'after'>[]): Disk {
  const nodes = new Map<string, Node>()
  for (const { path: at, after } of writes) {
    nodes.set(at, after)
    for (const folder of after.kind === 'absent' ? [] : ancestors(path, path.dirname(at))) {
      const stat = nodes.get(folder) ?? disk.stat(folder)
      if (!(stat instanceof Failure) && stat.kind === 'folder') break
      nodes.set(folder, { kind: 'folder' })
    }
  }
  const isInNewFolder = (at: string): boolean => nodes.get(path.dirname(at))?.kind === 'folder'

  function stat(at: string): Stat | Failure {
    const node = nodes.get(at)
    if (!node && !isInNewFolder(at)) return disk.stat(at)
    if (!node || node.kind === 'absent') return new Failure('missing')
    const old = isInNewFolder(at) ? undefined : disk.stat(at)
    const id = old && !(old instanceof Failure) && old.kind === node.kind ? old.id : `new:${at}`
    if (node.kind === 'file') return { kind: 'file', size: node.bytes.length, id, isExecutable: node.isExecutable }
    if (node.kind === 'link') return { kind: 'link', size: 0, id, target: node.target }
    return { kind: node.kind, size: 0, id }
  }

  function entries(folder: string, way: 'entries' | 'scan'): readonly Entry[] | Failure {
    const listed = nodes.get(folder)?.kind === 'folder' ? [] : disk[way](folder)
    const changed = [...nodes].filter(([at]) => path.dirname(at) === folder)
    if (listed instanceof Failure || changed.length === 0) return listed
    // An entry that is written to keeps its place in the file system's order.
    const kinds = new Map<string, Node['kind'] | Entry['kind']>(listed.map(({ name, kind }) => [name, kind]))
    for (const [at, { kind }] of changed) kinds.set(path.basename(at), kind)
    return [...kinds].flatMap(([name, kind]) => (kind === 'absent' ? [] : { name, kind }))
  }

  /** Patches the real tree's result, which may be cached. */
  function search(root: string, wanted: TreeSearch): TreeResult {
    const result = disk.search(root, wanted)
    const inside = [...nodes].filter(([at]) => at !== root && isWithin(path, root, at))
    if (inside.length === 0) return result
    const added = inside.flatMap(([at, { kind }]) => {
      const names = path.relative(root, at).split(path.sep)
      const isEntry = kind === 'file' || kind === 'link'
      const isFound =
        isEntry &&
        names.slice(0, -1).every((name) => wanted.enters(name)) &&
        wanted.wants({ name: path.basename(at), kind })
      return isFound ? [names] : []
    })
    const kept = result.found.filter((names) => !nodes.has(path.join(root, ...names)))
    return { ...result, found: [...kept, ...added].sort((a, b) => byteOrder(a.join('\0'), b.join('\0'))) }
  }

  return {
    stat,
    entries: (folder) => entries(folder, 'entries'),
    scan: (folder) => entries(folder, 'scan'),
    search,
    bytes(file) {
      const node = nodes.get(file)
      return node ? (node.kind === 'file' ? node.bytes : new Failure('missing')) : disk.bytes(file)
    },
  }
}
