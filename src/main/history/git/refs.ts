import { createHash } from 'node:crypto'
import { existsSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { Damage, ifSound } from './damage'
import type { GitFolder } from './folder'

export const JOURNAL_REF = 'refs/heads/journal'
const FILE_REFS = 'refs/files'
const MAX_LOOSE_AT_ONCE = 16

export function refOf(entry: string): string {
  return `${FILE_REFS}/${createHash('sha1').update(entry).digest('hex')}`
}

/** By ref, the commit that it is to name, or undefined to delete it. */
export type Heads = ReadonlyMap<string, string | undefined>

interface Packed {
  stamp: string
  heads: Map<string, string>
  isDamaged: boolean
}

/** A repository's refs. One with a file of its own overrides its line in `packed-refs`. */
export class Refs {
  private cached: Packed = { stamp: '', heads: new Map(), isDamaged: false }
  private readonly packedFile: string

  constructor(private readonly folder: GitFolder) {
    this.packedFile = folder.at('packed-refs')
  }

  /** Whether refs may be missing from `packed-refs`. */
  get isDamaged(): boolean {
    return this.packed().isDamaged
  }

  get(ref: string): string | undefined {
    // The loose one first: it is packed before it is removed.
    const file = this.looseFile(ref)
    const loose = existsSync(file) ? ifSound(() => readFileSync(file, 'latin1').trim()) : undefined
    if (loose === undefined) return this.packed().heads.get(ref)
    if (!/^[\da-f]{40}$/.test(loose)) throw new Damage(`${ref} cannot be read`)
    return loose
  }

  looseOfFiles(): string[] {
    return this.folder.namesIn(FILE_REFS).map((name) => `${FILE_REFS}/${name}`)
  }

  ofFiles(): string[] {
    const loose = this.looseOfFiles()
    const packed = [...this.packed().heads.keys()].filter((ref) => ref.startsWith(FILE_REFS))
    return [...new Set([...loose, ...packed])]
  }

  async set(heads: Heads): Promise<void> {
    if (heads.size > MAX_LOOSE_AT_ONCE) return this.pack(heads)
    for (const [ref, id] of heads) {
      if (id) await this.folder.put(this.looseFile(ref), `${id}\n`)
      else if (this.packed().heads.has(ref)) await this.pack(new Map([[ref, undefined]]))
      else await this.folder.remove([this.looseFile(ref)])
    }
  }

  async pack(changes: Heads): Promise<void> {
    const heads = new Map(this.packed().heads)
    for (const [ref, id] of changes) {
      if (id) heads.set(ref, id)
      else heads.delete(ref)
    }
    // Git sorts the lines itself, unless a header says that they are sorted.
    let text = ''
    for (const [ref, id] of heads) text += `${id} ${ref}\n`
    await (text ? this.folder.put(this.packedFile, text) : this.folder.remove([this.packedFile]))
    this.cached = { stamp: this.packedStamp(), heads, isDamaged: false }
    await this.folder.remove([...changes.keys()].map((ref) => this.looseFile(ref)))
  }

  private looseFile(ref: string): string {
    return this.folder.path + path.sep + ref.replaceAll('/', path.sep)
  }

  private packedStamp(): string {
    const stat = ifSound(() => statSync(this.packedFile, { throwIfNoEntry: false }))
    return stat ? `${stat.ino} ${stat.size} ${stat.mtimeMs} ${stat.ctimeMs}` : ''
  }

  private packed(): Packed {
    const stamp = this.packedStamp()
    if (stamp === this.cached.stamp) return this.cached
    const text = ifSound(() => readFileSync(this.packedFile, 'utf8'))
    const packed: Packed = { stamp, heads: new Map(), isDamaged: text !== undefined && !text.endsWith('\n') }
    for (const line of text?.split(/\r?\n/).slice(0, -1) ?? []) {
      if (/^[\da-f]{40} refs\/[^\0 ]+$/.test(line)) packed.heads.set(line.slice(41), line.slice(0, 40))
      else if (!/^[#^]/.test(line)) packed.isDamaged = true
    }
    return (this.cached = packed)
  }
}
