import type { PlatformPath } from 'node:path'
import { byteOrder } from '../text/order'
import { SourceFile } from '../text/source-file'
import { Failure, type Disk, type Entry, type Stat } from './disk'
import { ancestors } from './paths'

// Linux gives up after this many links in one path.
const MAX_LINK_HOPS = 40

interface Resolved {
  real: string
  stat: Stat
}

/** Questions about paths as people spell them, answered by following links over a `Disk`. */
export class Files {
  private readonly resolved = new Map<string, Resolved | Failure>()

  constructor(
    readonly disk: Disk,
    readonly path: PlatformPath,
  ) {}

  /** What the path leads to, after all links. */
  stat(at: string): Stat | Failure {
    const found = this.resolve(at)
    return found instanceof Failure ? found : found.stat
  }

  /** What is at the path itself, which may be a link. */
  ownStat(at: string): Stat | Failure {
    const known = this.resolved.get(at)
    if (known instanceof Failure ? known.code === 'missing' : known?.real === at) return this.stat(at)
    const parent = this.resolve(this.path.dirname(at))
    return parent instanceof Failure ? parent : this.disk.stat(this.child(parent.real, this.path.basename(at)))
  }

  /** The path with all links resolved and each name as the disk spells it, or undefined if it leads nowhere. */
  realPath(at: string): string | undefined {
    const found = this.resolve(at)
    return found instanceof Failure ? undefined : found.real
  }

  /** For a path that may not exist yet: the links are resolved in the part that does. */
  realPathSoFar(at: string): string {
    const { path } = this
    const existing = ancestors(path, at).find((folder) => this.exists(folder)) ?? at
    return path.join(this.realPath(existing) ?? existing, path.relative(existing, at))
  }

  exists(at: string): boolean {
    return !(this.resolve(at) instanceof Failure)
  }

  /** Whether the name is taken, if only by a link that leads nowhere. */
  isPresent(at: string): boolean {
    return !(this.ownStat(at) instanceof Failure)
  }

  isFile(at: string): boolean {
    return kindOf(this.stat(at)) === 'file'
  }

  isFolder(at: string): boolean {
    return kindOf(this.stat(at)) === 'folder'
  }

  isLink(at: string): boolean {
    return kindOf(this.ownStat(at)) === 'link'
  }

  /** Whether two spellings name one entry, as they can on a disk that ignores case. */
  isSameEntry(at: string, other: string): boolean {
    if (at.length !== other.length || at.toLowerCase() !== other.toLowerCase()) return false
    const [first, second] = [this.ownStat(at), this.ownStat(other)]
    return !(first instanceof Failure) && !(second instanceof Failure) && first.id === second.id
  }

  /** A folder's entries in the file system's order. */
  entries(folder: string): readonly Entry[] | Failure {
    const found = this.resolve(folder)
    if (found instanceof Failure) return found
    return found.stat.kind === 'folder' ? this.disk.entries(found.real) : new Failure('not-a-folder')
  }

  /** A folder's entries in byte order, or none if it cannot be listed. */
  sortedEntries(folder: string): Entry[] {
    const entries = this.entries(folder)
    return entries instanceof Failure ? [] : [...entries].sort((a, b) => byteOrder(a.name, b.name))
  }

  open(at: string): SourceFile | Failure {
    const found = this.resolve(at)
    if (found instanceof Failure) return found
    const { real, stat } = found
    if (stat.kind !== 'file') return new Failure(stat.kind === 'folder' ? 'folder' : 'special')
    const bytes = this.disk.bytes(real)
    return bytes instanceof Failure ? bytes : new SourceFile(at, real, stat.id, bytes)
  }

  /** A file's text, or undefined if it cannot be read. */
  text(at: string): string | undefined {
    const file = this.open(at)
    return file instanceof Failure ? undefined : file.text
  }

  private resolve(at: string, hops = 0): Resolved | Failure {
    let found = this.resolved.get(at)
    if (!found) {
      const parent = this.path.dirname(at)
      const folder = parent === at ? undefined : this.resolve(parent, hops)
      found = folder ? this.step(folder, this.path.basename(at), hops) : this.statAt(this.rootOf(at))
      // A path that ran out of hops midway through a chain may be fine when asked for by itself.
      if (hops === 0 || !(found instanceof Failure && found.code === 'link-loop')) this.resolved.set(at, found)
    }
    return found
  }

  /** `path.join` for a real folder and one name. It is the hottest spot of a preview, and rarely has work to do. */
  private child(folder: string, name: string): string {
    const { sep } = this.path
    const isPlain = name !== '' && name !== '.' && name !== '..' && !folder.endsWith(sep)
    return isPlain ? folder + sep + name : this.path.join(folder, name)
  }

  private rootOf(root: string): string {
    return this.path.sep === '\\' ? root.replace(/^[a-z]:/, (drive) => drive.toUpperCase()) : root
  }

  private statAt(real: string): Resolved | Failure {
    const stat = this.disk.stat(real)
    return stat instanceof Failure ? stat : { real, stat }
  }

  private step(folder: Resolved | Failure, name: string, hops: number): Resolved | Failure {
    if (folder instanceof Failure) return folder.code === 'dangling' ? new Failure('missing') : folder
    if (folder.stat.kind !== 'folder') return new Failure('not-a-folder')
    let found = this.statAt(this.child(folder.real, name))
    // Asked again, so that a wrapper of the disk sees the name by which a change will be reported.
    if (!(found instanceof Failure) && found.stat.name) found = this.statAt(this.child(folder.real, found.stat.name))
    if (found instanceof Failure || found.stat.target === undefined) return found
    if (hops >= MAX_LINK_HOPS) return new Failure('link-loop')

    // Not normalised: a `..` in a target applies after the links before it.
    const { target } = found.stat
    const end = this.resolve(this.path.isAbsolute(target) ? target : folder.real + this.path.sep + target, hops + 1)
    const leadsNowhere = end instanceof Failure && ['missing', 'not-a-folder'].includes(end.code)
    return leadsNowhere ? new Failure('dangling', target) : end
  }
}

function kindOf(stat: Stat | Failure): Stat['kind'] | undefined {
  return stat instanceof Failure ? undefined : stat.kind
}
