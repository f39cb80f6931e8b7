import path from 'node:path'
import {
  Failure,
  folded,
  ignoresCase,
  isWithin,
  MAX_FILE_BYTES,
  searchTree,
  type Disk,
  type Entry,
  type EntryKind,
  type Stat,
  type TreeResult,
  type TreeSearch,
} from '../../../core'
import type { CheckedOut } from './checked-out'
import { FOLDER, isLink, isSubmodule, modeOf, objectOf, split, type Item, type Listing } from './listings'

const MISSING = new Failure('missing')

export interface Mount {
  top: string
  revision: Listing
  /** What is taken off the real disk first. All else stays, as ignored files do when another branch is checked out. */
  removed: readonly Listing[]
  contents: CheckedOut
}

/** The disk as it would be with a revision checked out. */
export class RevisionDisk implements Disk {
  private readonly realFolders = new Map([['', true]])
  private readonly emptied = new Map<string, boolean>()
  private readonly ignoresCase: boolean

  constructor(
    private readonly inner: Disk,
    private readonly mount: Mount,
  ) {
    this.ignoresCase = ignoresCase(inner, path, mount.top)
  }

  stat(at: string): Stat | Failure {
    const relative = this.relative(at)
    if (!relative) return this.inner.stat(at)
    const item = this.mount.revision.at(relative)
    if (item) return this.statOf(relative, item)

    const [folder, name] = split(relative)
    const names = this.ignoresCase ? [...(this.mount.revision.itemsIn(folder)?.keys() ?? [])] : []
    const spelled = names.find((each) => folded(each) === folded(name))
    if (spelled) {
      const stat = this.stat(path.join(path.dirname(at), spelled))
      return stat instanceof Failure ? stat : { ...stat, name: spelled }
    }
    const real = this.realStat(relative)
    return real instanceof Failure || this.stays(folder, { name: real.name ?? name, kind: real.kind }) ? real : MISSING
  }

  entries(folder: string): readonly Entry[] | Failure {
    return this.listing(folder, () => this.inner.entries(folder))
  }

  scan(folder: string): readonly Entry[] | Failure {
    return this.listing(folder, () => this.inner.scan(folder))
  }

  bytes(file: string): Uint8Array | Failure {
    const relative = this.relative(file)
    if (!relative) return this.inner.bytes(file)
    const item = this.mount.revision.at(relative)
    if (!item) return this.stat(file) instanceof Failure ? MISSING : this.inner.bytes(file)
    if (this.kindOf(item) !== 'file') return new Failure(this.kindOf(item) === 'folder' ? 'folder' : 'special')
    const real = this.realStat(relative)
    return this.mount.contents.bytes(this.mount.revision, relative, !(real instanceof Failure) && real.kind === 'file')
  }

  search(root: string, search: TreeSearch): TreeResult {
    const isApart = this.relative(root) === undefined && !isWithin(path, root, this.mount.top)
    return isApart ? this.inner.search(root, search) : searchTree(this, path, root, search)
  }

  private relative(at: string): string | undefined {
    const { top } = this.mount
    if (!isWithin(path, top, at)) return undefined
    return at.slice(top.length + Number(!top.endsWith(path.sep))).replaceAll(path.sep, '/')
  }

  private kindOf(item: Item): EntryKind {
    if (item === FOLDER || isSubmodule(item)) return 'folder'
    return isLink(item) && this.mount.contents.keeps('symlinks') ? 'link' : 'file'
  }

  private statOf(relative: string, item: Item): Stat | Failure {
    const { top, contents } = this.mount
    const [kind, found] = [this.kindOf(item), this.realStat(relative)]
    const real = found instanceof Failure || found.kind !== kind ? undefined : found
    const id = real?.id ?? `git:${relative}`
    if (kind === 'folder') return { kind, id, size: 0 }
    if (kind === 'link') {
      const target = contents.linkTarget(objectOf(item), real?.target)
      return target instanceof Failure ? target : { kind, id, size: target.length, target }
    }
    const read = (): Uint8Array | Failure => this.bytes(path.join(top, relative))
    return {
      kind,
      id,
      isExecutable: real && !contents.keeps('filemode') ? real.isExecutable : modeOf(item) === '100755',
      // Most files are only asked whether they exist.
      get size(): number {
        const bytes = read()
        return bytes instanceof Failure ? MAX_FILE_BYTES + 1 : bytes.length
      },
    }
  }

  /** Never through a link that stands where the revision has a folder. */
  private realStat(relative: string): Stat | Failure {
    return this.isRealFolder(split(relative)[0]) ? this.inner.stat(path.join(this.mount.top, relative)) : MISSING
  }

  private isRealFolder(relative: string): boolean {
    let isFolder = this.realFolders.get(relative)
    if (isFolder === undefined) {
      const stat = this.realStat(relative)
      this.realFolders.set(relative, (isFolder = !(stat instanceof Failure) && stat.kind === 'folder'))
    }
    return isFolder
  }

  /** Whether a real entry that the revision lacks is left. A folder goes with the last of its files. */
  private stays(folder: string, { name, kind }: Entry): boolean {
    // On macOS git stores names composed, however the disk spells them.
    const items = this.mount.removed.flatMap(
      (listing) => listing.itemsIn(folder)?.get(name) ?? listing.itemsIn(folder)?.get(name.normalize()) ?? [],
    )
    if (items.length === 0) return true
    if (kind !== 'folder' || items.some(isSubmodule)) return false
    const relative = folder ? `${folder}/${name}` : name
    let isEmptied = this.emptied.get(relative)
    if (isEmptied === undefined) {
      const entries = this.inner.scan(path.join(this.mount.top, relative))
      isEmptied = !(entries instanceof Failure) && !entries.some((entry) => this.stays(relative, entry))
      this.emptied.set(relative, isEmptied)
    }
    return !isEmptied
  }

  /** What is on the disk too keeps its place in the file system's order, which some agents go by. */
  private listing(folder: string, list: () => readonly Entry[] | Failure): readonly Entry[] | Failure {
    const relative = this.relative(folder)
    if (relative === undefined) return list()
    const { revision } = this.mount
    const listed = this.isRealFolder(relative) ? list() : undefined
    if (listed instanceof Failure || (listed && revision.holdsJust(relative, listed))) return listed
    const items = revision.itemsIn(relative)
    const real = listed ?? (items || revision.submodules.has(relative) ? [] : MISSING)
    if (real instanceof Failure) return real

    const entries: Entry[] = []
    let met = 0
    for (const entry of real) {
      // Saves asking the disk about each folder of a crawl.
      if (entry.kind === 'folder') this.realFolders.set(relative ? `${relative}/${entry.name}` : entry.name, true)
      const item = items?.get(entry.name)
      if (item) {
        const kind = this.kindOf(item)
        entries.push(kind === entry.kind ? entry : { name: entry.name, kind })
        met++
      } else if (this.stays(relative, entry)) entries.push(entry)
    }
    if (!items || met === items.size) return entries
    const names = new Set(entries.map(({ name }) => name))
    for (const [name, item] of items) if (!names.has(name)) entries.push({ name, kind: this.kindOf(item) })
    return entries
  }
}
