import { posix, type PlatformPath } from 'node:path'
import { Failure, MAX_FILE_BYTES, type Disk, type Entry, type Stat } from './disk'
import { searchTree } from './search-tree'
import { folded } from './spelling'

export type MemoryEntry = string | Uint8Array | { link: string } | { folder: true }

interface Node extends Stat {
  bytes?: Uint8Array
  ownName: string
  entries: Entry[]
}

/** A disk built from absolute paths. The folders between them are implied. */
export function memoryDisk(
  tree: Record<string, MemoryEntry>,
  { path = posix, ignoresCase = false }: { path?: PlatformPath; ignoresCase?: boolean } = {},
): Disk {
  const nodes = new Map<string, Node>()
  const key = (at: string): string => (ignoresCase ? folded(at) : at)

  function add(at: string, content: Omit<Node, 'id' | 'ownName' | 'entries'>): Node {
    const known = nodes.get(key(at))
    if (known) return known
    const node = { ...content, id: `0:${nodes.size}`, ownName: path.basename(at), entries: [] }
    nodes.set(key(at), node)
    const parent = path.dirname(at)
    if (parent !== at)
      add(parent, { kind: 'folder', size: 0 }).entries.push({ name: path.basename(at), kind: node.kind })
    return node
  }

  for (const [at, entry] of Object.entries(tree)) {
    const content = typeof entry === 'string' ? new TextEncoder().encode(entry) : entry
    if (content instanceof Uint8Array) add(at, { kind: 'file', size: content.length, bytes: content })
    else if ('link' in content) add(at, { kind: 'link', size: 0, target: content.link })
    else add(at, { kind: 'folder', size: 0 })
  }

  const disk: Disk = {
    stat(at) {
      const node = nodes.get(key(at))
      if (!node) return new Failure('missing')
      return node.ownName === path.basename(at) ? node : { ...node, name: node.ownName }
    },
    entries(folder) {
      const node = nodes.get(key(folder))
      return node?.kind === 'folder' ? node.entries : new Failure(node ? 'not-a-folder' : 'missing')
    },
    bytes(file) {
      const node = nodes.get(key(file))
      if (!node?.bytes) return new Failure(node ? 'folder' : 'missing')
      return node.size > MAX_FILE_BYTES ? new Failure('too-large') : node.bytes
    },
    scan: (folder) => disk.entries(folder),
    search: (root, search) => searchTree(disk, path, root, search),
  }
  return disk
}
