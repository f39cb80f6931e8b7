import { randomUUID } from 'node:crypto'
import fs from 'node:fs/promises'
import { basename } from 'node:path'
import { folded } from '../../core'
import { requireLocks } from '../platform/lock'
import { codeOf } from '../platform/write-whole'
import { breathe } from './breathe'
import { unlessDamage } from './git/damage'
import type { GitStore } from './git/git-store'
import { PathTree } from './path-tree'
import type { VersionRecord } from './versions'

const HEADER_BYTES = 64
const SHORT_NAME = /~\d/

export interface SeenState {
  /** The entry's size, times and inode when it was last equal to its last version. Absent means "look again". */
  stamp?: string
  /** What its repository had checked out then. */
  branch?: string
}

/**
 * The entries that history knows, so that an unchanged file costs one `lstat`. It is a log, so that a save only adds a
 * line and another process only reads that line. If it is lost, it is made again from the refs.
 */
export class Seen {
  readonly entries = new Map<string, SeenState>()
  private tree = new PathTree()
  /** Those that may have a short name of Windows, such as `PROGRA~1`. */
  private shortened: string[] = []
  private header = ''
  private offset = 0
  private lines = 0
  private reading: Promise<unknown> = Promise.resolve()
  private readonly file: string

  constructor(private readonly store: GitStore) {
    this.file = store.folder.at('seen.jsonl')
  }

  /** The entries at or below a path, in any letter case. */
  under(top: string): string[] {
    return this.tree.under(top)
  }

  /** The other entries that some disk might take for this one. */
  alike(entry: string): string[] {
    const name = folded(basename(entry))
    const short = this.shortened.filter((other) => SHORT_NAME.test(basename(other)) || folded(basename(other)) === name)
    return [...new Set([...this.tree.alike(entry), ...short])].filter((other) => other !== entry)
  }

  /** Catches up with the log, and says whether there is one. Needs no lock. */
  refresh(): Promise<boolean> {
    const result = this.reading.then(() => this.readOn())
    this.reading = result.catch(() => undefined)
    return result
  }

  /** The same under the lock, where the log can be made again or shortened. */
  async load(): Promise<void> {
    if (!(await this.refresh())) await this.rebuild()
    else if (this.lines > 2 * this.entries.size + 1000) await this.rewrite(this.entries)
  }

  async note(states: ReadonlyMap<string, SeenState>): Promise<void> {
    if (states.size === 0) return
    await fs.access(this.file).catch(() => this.rebuild())
    requireLocks()
    // The first newline ends a line that a dead writer left unfinished.
    await fs.appendFile(this.file, `\n${linesOf(states)}`)
  }

  async drop(entries: readonly string[]): Promise<void> {
    await this.load()
    await this.rewrite(new Map([...this.entries].filter(([entry]) => !entries.includes(entry))))
  }

  private async rebuild(): Promise<void> {
    const known = new Map<string, SeenState>()
    for (const ref of this.store.refs.ofFiles()) {
      const head = this.store.head(ref)
      const last = head ? await this.store.readCommit<VersionRecord>(head).catch(unlessDamage) : undefined
      if (last) known.set(last.data.path, {})
    }
    await this.rewrite(known)
  }

  private async rewrite(states: ReadonlyMap<string, SeenState>): Promise<void> {
    const header = JSON.stringify({ format: 1, id: randomUUID() }).padEnd(HEADER_BYTES - 1)
    await this.store.folder.put(this.file, `${header}\n${linesOf(states)}`)
    await this.refresh()
  }

  private async readOn(): Promise<boolean> {
    const handle = await fs.open(this.file).catch((error: unknown) => {
      if (!['ENOENT', 'ENOTDIR'].includes(codeOf(error))) throw error
    })
    const read = async (from: number, length: number): Promise<Buffer> => {
      const result = await handle?.read(Buffer.alloc(length), 0, length, from)
      return result?.buffer.subarray(0, result.bytesRead) ?? Buffer.alloc(0)
    }
    try {
      const header = (await read(0, HEADER_BYTES)).toString()
      if (header !== this.header) {
        this.entries.clear()
        this.tree = new PathTree()
        this.shortened = []
        ;[this.header, this.offset, this.lines] = [header, HEADER_BYTES, 0]
      }
      if (!handle || !header.startsWith('{"format":1,')) return false
      const added = await read(this.offset, Math.max(0, (await handle.stat()).size - this.offset))
      const whole = added.subarray(0, added.lastIndexOf('\n') + 1)
      this.offset += whole.length
      for (const line of whole.toString().split('\n')) {
        if (line) this.take(line)
        await breathe()
      }
      return true
    } finally {
      await handle?.close()
    }
  }

  private take(line: string): void {
    this.lines++
    try {
      const { path, stamp, branch } = JSON.parse(line) as SeenState & { path: unknown }
      if (typeof path !== 'string') return
      if (!this.entries.has(path)) {
        this.tree.add(path)
        if (SHORT_NAME.test(path)) this.shortened.push(path)
      }
      this.entries.set(path, { stamp, branch })
    } catch {
      // A dead writer's unfinished line.
    }
  }
}

function linesOf(states: ReadonlyMap<string, SeenState>): string {
  return [...states].map(([path, state]) => `${JSON.stringify({ path, ...state })}\n`).join('')
}
