import { existsSync } from 'node:fs'
import fs from 'node:fs/promises'
import path from 'node:path'
import { gitConfigValue, InputError } from '../../../core'
import { retryWhileHeld } from '../../platform/while-held'
import { writeWhole } from '../../platform/write-whole'
import { breathe } from '../breathe'
import type { Batch } from './batch'
import { commitIn, type Commit, type CommitData } from './commit'
import { checked, Damage, ifSound } from './damage'
import { GitFolder } from './folder'
import { Objects } from './objects'
import { JOURNAL_REF, refOf, Refs, type Heads } from './refs'

const FORMAT = 1
const CONFIG = `[core]\n\trepositoryformatversion = 0\n\tbare = true\n[foreword]\n\tformat = ${FORMAT}\n`

/** By ref, the commits that belong on it, newest first. */
type Chains = Map<string, { id: string; time: string }[]>

/** A bare repository that no kill can corrupt. Writers must hold the lock; readers need not. */
export class GitStore {
  readonly folder: GitFolder
  readonly objects: Objects
  readonly refs: Refs
  private salvaged?: Promise<Chains>

  constructor(
    at: string,
    /** Hears of damage that was got round: to that entry's timeline, or else to the journal. */
    readonly onDamage: (entry?: string) => void = () => undefined,
  ) {
    this.folder = new GitFolder(at)
    this.objects = new Objects(this.folder)
    this.refs = new Refs(this.folder)
  }

  /** Makes the repository if there is none, and clears away a dead writer's temporary files. */
  async open(): Promise<void> {
    const { folder, refs } = this
    this.salvaged = undefined
    if (!existsSync(folder.path)) return this.create()
    await checked('its layout is not that of a history', async () => {
      await this.requireFormat()
      const head = await fs.readFile(folder.at('HEAD'), 'utf8')
      if (!head.startsWith('ref: refs/')) throw new Error('HEAD')
      for (const name of ['objects', 'refs']) await fs.access(folder.at(name, '.'))
      await folder.clearTemporaries()
      if (!refs.isDamaged) return
      const lost = [...(await this.salvage())].filter(([ref]) => !this.head(ref))
      await refs.pack(new Map(lost.map(([ref, [newest]]) => [ref, newest?.id])))
    })
  }

  async requireFormat(): Promise<void> {
    const format = Number(gitConfigValue(await fs.readFile(this.folder.at('config'), 'utf8'), 'foreword', 'format'))
    if (format === FORMAT) return
    if (!(format > FORMAT)) throw new Damage('it states no format')
    throw new InputError(
      `${this.folder.path} is from a newer version of Foreword, and is left alone. Update Foreword to use it.`,
    )
  }

  /** Undefined also if the ref is garbled. */
  head(ref: string): string | undefined {
    return ifSound(() => this.refs.get(ref))
  }

  has(id: string): Promise<boolean> {
    return breathe().then(() => this.objects.has(id))
  }

  async readBlob(id: string): Promise<Uint8Array> {
    await breathe()
    const object = this.objects.read(id)
    if (!object) throw new Damage(`object ${id} cannot be read`)
    return object.body
  }

  async readCommit<Data = CommitData>(id: string): Promise<Commit<Data>> {
    const commit = await this.soundCommit<Data>(id)
    if (!commit) throw new Damage(`object ${id} cannot be read`)
    return commit
  }

  /** The newest commit that can be read of an entry's timeline, or else of the journal. */
  async last<Data>(entry?: string): Promise<Commit<Data> | undefined> {
    const ref = entry === undefined ? JOURNAL_REF : refOf(entry)
    const head = ifSound(() => ({ id: this.refs.get(ref) }))
    if (head && !head.id) return this.refs.isDamaged ? this.newestBefore(ref) : undefined
    const commit = head?.id ? await this.soundCommit<Data>(head.id) : undefined
    if (!commit) this.onDamage(entry)
    return commit ?? this.newestBefore(ref)
  }

  /** All of them that can be read, newest first. */
  async *walk<Data extends CommitData>(entry?: string): AsyncGenerator<Commit<Data>, void> {
    const ref = entry === undefined ? JOURNAL_REF : refOf(entry)
    const passed = new Set<string>()
    for (let commit = await this.last<Data>(entry); commit && !passed.has(commit.id);) {
      yield commit
      if (!commit.parent) return
      passed.add(commit.id)
      const parent: Commit<Data> | undefined = await this.soundCommit(commit.parent)
      if (!parent) this.onDamage(entry)
      commit = parent ?? (await this.newestBefore<Data>(ref, commit.data.time))
    }
  }

  /** Every commit that can be read, whether or not a ref leads to it. */
  async *commits<Data = CommitData>(): AsyncGenerator<Commit<Data>> {
    for (const id of this.objects.ids()) {
      const commit = await this.soundCommit<Data>(id)
      if (commit) yield commit
    }
  }

  /** The objects first, so that no ref ever names one that is not there. */
  async write({ objects, heads }: Batch): Promise<void> {
    this.salvaged = undefined
    await checked('an object cannot be written', () => this.objects.write(objects))
    await this.setHeads(heads)
  }

  setHeads(heads: Heads): Promise<void> {
    return checked('a ref cannot be written', () => this.refs.set(heads))
  }

  private async soundCommit<Data>(id: string): Promise<Commit<Data> | undefined> {
    await breathe()
    return ifSound(() => commitIn<Data>(id, this.objects.read(id)))
  }

  /** Steps over a gap in a chain. */
  private async newestBefore<Data>(ref: string, time?: string): Promise<Commit<Data> | undefined> {
    const found = (await this.salvage()).get(ref)?.find((each) => time === undefined || each.time < time)
    return found && this.soundCommit(found.id)
  }

  /** Each commit says whose it is and when it was made, so the chains can be had again by reading every object. */
  private salvage(): Promise<Chains> {
    const gather = async (): Promise<Chains> => {
      const chains: Chains = new Map()
      for await (const { id, data } of this.commits()) {
        const ref = data.path === undefined ? JOURNAL_REF : refOf(data.path)
        const chain = chains.get(ref) ?? []
        chain.push({ id, time: data.time })
        chains.set(ref, chain)
      }
      for (const chain of chains.values()) chain.sort((a, b) => (a.time < b.time ? 1 : -1))
      return chains
    }
    return (this.salvaged ??= gather())
  }

  private async create(): Promise<void> {
    const draft = `${this.folder.path}.new`
    await fs.rm(draft, { recursive: true, force: true })
    await fs.mkdir(draft, { mode: 0o700 })
    for (const name of ['objects', 'refs', 'tmp']) await fs.mkdir(path.join(draft, name))
    const temporary = path.join(draft, 'tmp', 'new')
    await writeWhole(path.join(draft, 'config'), CONFIG, { temporary })
    await writeWhole(path.join(draft, 'HEAD'), `ref: ${JOURNAL_REF}\n`, { temporary })
    await retryWhileHeld(() => fs.rename(draft, this.folder.path))
  }
}
