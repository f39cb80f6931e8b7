import type { PlatformPath } from 'node:path'
import { byteOrder } from '../text/order'
import type { Contents, Write } from './contents'
import { Failure, type Disk, type Entry, type Stat, type TreeResult, type TreeSearch } from './disk'
import { ancestors, isWithin } from './paths'

type Node = Contents | { kind: 'folder' }

/** A disk as it would be after some writes. */
export class OverlayDisk implements Disk {
  private readonly nodes = new Map<string, Node>()
  /** The same nodes, by folder and name. */
  private readonly children = new Map<string, Map<string, Node>>()

  constructor(
    private readonly inner: Disk,
    private readonly path: PlatformPath,
    writes: readonly Pick<Write, 'path' | 'after'>[] = [],
  ) {
    this.add(writes)
  }

  /** Whatever has remembered this disk's answers, such as a `Files` or a `Place`, is then out of date. */
  add(writes: readonly Pick<Write, 'path' | 'after'>[]): void {
    for (const { path: at, after } of writes) {
      this.set(at, after)
      for (const folder of after.kind === 'absent' ? [] : ancestors(this.path, this.path.dirname(at))) {
        const stat = this.nodes.get(folder) ?? this.inner.stat(folder)
        if (!(stat instanceof Failure) && stat.kind === 'folder') break
        this.set(folder, { kind: 'folder' })
      }
    }
  }

  stat(at: string): Stat | Failure {
    const node = this.nodes.get(at)
    const isInNewFolder = this.nodes.get(this.path.dirname(at))?.kind === 'folder'
    if (!node && !isInNewFolder) return this.inner.stat(at)
    if (!node || node.kind === 'absent') return new Failure('missing')
    const old = isInNewFolder ? undefined : this.inner.stat(at)
    const id = old && !(old instanceof Failure) && old.kind === node.kind ? old.id : `new:${at}`
    if (node.kind === 'file') return { kind: 'file', size: node.bytes.length, id, isExecutable: node.isExecutable }
    if (node.kind === 'link') return { kind: 'link', size: 0, id, target: node.target }
    return { kind: node.kind, size: 0, id }
  }

  entries(folder: string): readonly Entry[] | Failure {
    return this.listing(folder, () => this.inner.entries(folder))
  }

  scan(folder: string): readonly Entry[] | Failure {
    return this.listing(folder, () => this.inner.scan(folder))
  }

  bytes(file: string): Uint8Array | Failure {
    const node = this.nodes.get(file)
    if (!node) return this.inner.bytes(file)
    return node.kind === 'file' ? node.bytes : new Failure('missing')
  }

  /** Patches the real tree's result, which may be cached. */
  search(root: string, wanted: TreeSearch): TreeResult {
    const { path, nodes } = this
    const result = this.inner.search(root, wanted)
    const inside = [...nodes].filter(([at]) => at !== root && isWithin(path, root, at))
    if (inside.length === 0) return result
    const added = inside.flatMap(([at, { kind }]) => {
      if (kind !== 'file' && kind !== 'link') return []
      const names = path.relative(root, at).split(path.sep)
      const isEntered = names.slice(0, -1).every((name) => wanted.enters(name))
      return isEntered && wanted.wants({ name: path.basename(at), kind }) ? [names] : []
    })
    const kept = result.found.filter((names) => !nodes.has(path.join(root, ...names)))
    return { ...result, found: [...kept, ...added].sort((a, b) => byteOrder(a.join('\0'), b.join('\0'))) }
  }

  private set(at: string, node: Node): void {
    const folder = this.path.dirname(at)
    const siblings = this.children.get(folder) ?? new Map<string, Node>()
    this.children.set(folder, siblings.set(this.path.basename(at), node))
    this.nodes.set(at, node)
  }

  private listing(folder: string, list: () => readonly Entry[] | Failure): readonly Entry[] | Failure {
    const listed = this.nodes.get(folder)?.kind === 'folder' ? [] : list()
    const changed = this.children.get(folder)
    if (listed instanceof Failure || !changed) return listed
    // An entry that is written to keeps its place in the file system's order.
    const kinds = new Map<string, Node['kind'] | Entry['kind']>(listed.map(({ name, kind }) => [name, kind]))
    for (const [name, { kind }] of changed) kinds.set(name, kind)
    return [...kinds].flatMap(([name, kind]) => (kind === 'absent' ? [] : { name, kind }))
  }
}
