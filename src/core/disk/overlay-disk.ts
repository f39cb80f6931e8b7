import type { PlatformPath } from 'node:path'
import { byteOrder } from '../text/order'
import type { Contents, Write } from './contents'
import { Failure, type Disk, type Entry, type Stat, type TreeResult, type TreeSearch } from './disk'
import { ancestors, isWithin } from './paths'
import { folded, ignoresCase } from './spelling'

type Node = Contents | { kind: 'folder' }

/** A disk as it would be after some writes. */
export class OverlayDisk implements Disk {
  private readonly nodes = new Map<string, Node>()
  /** The same nodes, by folder and name. */
  private readonly children = new Map<string, Map<string, Node>>()
  /** By folder and folded name, the names of those nodes. */
  private readonly spellings = new Map<string, Map<string, Set<string>>>()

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
    const name = this.otherSpelling(at)
    if (name === undefined) return this.exactStat(at)
    const stat = this.exactStat(this.path.join(this.path.dirname(at), name))
    return stat instanceof Failure ? stat : { ...stat, name }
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

  /** On a disk that ignores case, the name under which the writes have made this entry. */
  private otherSpelling(at: string): string | undefined {
    const { path } = this
    const folder = path.dirname(at)
    const alike = this.spellings.get(folder)?.get(folded(path.basename(at)))
    if (!alike) return undefined
    const name = [...alike].find((each) => this.children.get(folder)?.get(each)?.kind !== 'absent')
    return name && name !== path.basename(at) && ignoresCase(this.inner, path, folder) ? name : undefined
  }

  private exactStat(at: string): Stat | Failure {
    const node = this.nodes.get(at)
    const isInNewFolder = this.nodes.get(this.path.dirname(at))?.kind === 'folder'
    if (!node && !isInNewFolder) {
      const stat = this.inner.stat(at)
      if (stat instanceof Failure || !stat.name) return stat
      const isRemoved = this.children.get(this.path.dirname(at))?.get(stat.name)?.kind === 'absent'
      return isRemoved ? new Failure('missing') : stat
    }
    if (!node || node.kind === 'absent') return new Failure('missing')
    const old = isInNewFolder ? undefined : this.inner.stat(at)
    const id = old && !(old instanceof Failure) && old.kind === node.kind ? old.id : `new:${at}`
    if (node.kind === 'file') return { kind: 'file', size: node.bytes.length, id, isExecutable: node.isExecutable }
    if (node.kind === 'link') return { kind: 'link', size: 0, id, target: node.target }
    return { kind: node.kind, size: 0, id }
  }

  private set(at: string, node: Node): void {
    const [folder, name] = [this.path.dirname(at), this.path.basename(at)]
    const spellings = this.spellings.get(folder) ?? new Map<string, Set<string>>()
    this.spellings.set(folder, spellings.set(folded(name), new Set(spellings.get(folded(name))).add(name)))
    const siblings = this.children.get(folder) ?? new Map<string, Node>()
    this.children.set(folder, siblings.set(name, node))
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
