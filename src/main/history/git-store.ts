import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync, statSync } from 'node:fs'
import fs from 'node:fs/promises'
import path from 'node:path'
import git, { type PromiseFsClient, type TreeEntry } from 'isomorphic-git'
import { gitConfigValue, InputError } from '../../core'
import { codeOf, isMachineFault, writeWhole } from '../platform/write-whole'

// Without it isomorphic-git deflates by itself, which for small objects is far quicker than setting up web streams.
Reflect.deleteProperty(globalThis, 'CompressionStream')

const FORMAT = 1
const CONFIG = `[core]\n\trepositoryformatversion = 0\n\tbare = true\n[foreword]\n\tformat = ${FORMAT}\n`
const RECORD = '\nForeword: '
export const JOURNAL_REF = 'refs/heads/journal'

/** What is stored makes no sense. The message is the end of a sentence. */
export class Damage extends Error {}

/** A commit, with the JSON on the last line of its message. */
export interface Commit<Data> {
  id: string
  parent?: string
  data: Data
}

export function recordIn<Data>(message: string): Data {
  return JSON.parse(message.slice(message.lastIndexOf(RECORD) + RECORD.length)) as Data
}

/** For small reads, a trip through the thread pool costs more than the read. */
function atOnce<Result>(read: () => Result): Promise<Result> {
  return new Promise((resolve) => resolve(read()))
}

/** A bare repository that no kill can corrupt. Writers must hold the lock; readers need not. */
export class GitStore {
  /** Whether writes wait for the disk. */
  isDurable = true
  private readonly repo: { fs: PromiseFsClient; gitdir: string }

  constructor(readonly folder: string) {
    // isomorphic-git writes in place, and trusts any object file that exists. Here each is written anew and renamed.
    const objects = path.join(folder, 'objects', path.sep)
    const absent = Object.assign(new Error('The object is written anew.'), { code: 'ENOENT' })
    const promises = {
      ...fs,
      writeFile: (at: string, data: string | Uint8Array) => this.put(at, data),
      stat: (at: string) =>
        path.normalize(at).startsWith(objects) ? Promise.reject(absent) : atOnce(() => statSync(at)),
      readFile: (at: string, options?: BufferEncoding) => atOnce(() => readFileSync(at, options)),
    }
    this.repo = { fs: { promises }, gitdir: folder }
  }

  /** Makes the repository if there is none, and clears away a dead writer's temporary files. */
  async open(): Promise<void> {
    if (!existsSync(this.folder)) return this.create()
    await this.checked('its layout is not that of a history', async () => {
      await this.requireFormat()
      const head = await fs.readFile(this.at('HEAD'), 'utf8')
      if (!head.startsWith('ref: refs/')) throw new Error('HEAD')
      for (const name of ['objects', 'refs']) await fs.access(this.at(name, '.'))
      await fs.mkdir(this.at('tmp'), { recursive: true })
      for (const name of await fs.readdir(this.at('tmp'))) await fs.rm(this.at('tmp', name), { recursive: true })
    })
  }

  async requireFormat(): Promise<void> {
    const format = Number(gitConfigValue(await fs.readFile(this.at('config'), 'utf8'), 'foreword', 'format'))
    if (format === FORMAT) return
    if (!(format > FORMAT)) throw new Damage('it states no format')
    throw new InputError(
      `${this.folder} is from a newer version of Foreword, and is left alone. Update Foreword to use it.`,
    )
  }

  at(...names: string[]): string {
    return path.join(this.folder, ...names)
  }

  async put(at: string, data: string | Uint8Array): Promise<void> {
    await writeWhole(at, data, { temporary: this.at('tmp', randomUUID()), isDurable: this.isDurable })
  }

  head(ref: string): Promise<string | undefined> {
    return this.checked(`${ref} cannot be read`, async () => {
      // isomorphic-git takes a garbled ref for a missing one.
      const isLoose = existsSync(this.at(ref))
      if (!isLoose && !existsSync(this.at('packed-refs'))) return undefined
      return git.resolveRef({ ...this.repo, ref }).catch((error: unknown) => {
        if (isLoose || codeOf(error) !== 'NotFoundError') throw error
        return undefined
      })
    })
  }

  setHead(ref: string, value: string | undefined): Promise<void> {
    return this.checked(`${ref} cannot be written`, () =>
      value ? git.writeRef({ ...this.repo, ref, value, force: true }) : git.deleteRef({ ...this.repo, ref }),
    )
  }

  async refs(prefix: string): Promise<string[]> {
    return (await git.listRefs({ ...this.repo, filepath: prefix })).map((name) => `${prefix}/${name}`)
  }

  async has(oid: string): Promise<boolean> {
    if (existsSync(this.at('objects', oid.slice(0, 2), oid.slice(2)))) return true
    return git.readObject({ ...this.repo, oid, format: 'content' }).then(Boolean, () => false)
  }

  readBlob(oid: string): Promise<Uint8Array> {
    return this.checked(`object ${oid} cannot be read`, async () => (await git.readBlob({ ...this.repo, oid })).blob)
  }

  /** `cache` keeps packs in memory for the length of a walk. */
  readCommit<Data>(oid: string, cache?: object): Promise<Commit<Data>> {
    return this.checked(`object ${oid} cannot be read`, async () => {
      const { message, parent } = (await git.readCommit({ ...this.repo, oid, cache })).commit
      return { id: oid, parent: parent[0], data: recordIn<Data>(message) }
    })
  }

  /** Newest first. */
  async *walk<Data>(ref: string): AsyncGenerator<Commit<Data>> {
    const cache = {}
    for (let oid = await this.head(ref); oid;) {
      const commit: Commit<Data> = await this.readCommit(oid, cache)
      yield commit
      oid = commit.parent
    }
  }

  writeBlob(blob: Uint8Array): Promise<string> {
    return this.checked('an object cannot be written', () => git.writeBlob({ ...this.repo, blob }))
  }

  writeCommit(target: string, data: { time: string }, entries: TreeEntry[], parent?: string): Promise<string> {
    const timestamp = Math.floor(Date.parse(data.time) / 1000)
    const author = { name: 'Foreword', email: 'foreword@localhost', timestamp, timezoneOffset: 0 }
    const message = `${target.replace(/\p{Cc}/gu, ' ')}\n${RECORD}${JSON.stringify(data)}\n`
    return this.checked('an object cannot be written', async () => {
      const tree = await git.writeTree({ ...this.repo, tree: entries })
      const commit = { message, tree, parent: parent ? [parent] : [], author, committer: author }
      return git.writeCommit({ ...this.repo, commit })
    })
  }

  /** Copies an object out of its pack. */
  async loosen(oid: string, cache: object): Promise<void> {
    await this.checked(`object ${oid} cannot be read`, async () => {
      const { type, object } = await git.readObject({ ...this.repo, oid, cache, format: 'content' })
      await git.writeObject({ ...this.repo, type: type as 'blob', object, format: 'content' })
    })
  }

  private async create(): Promise<void> {
    const draft = `${this.folder}.new`
    await fs.rm(draft, { recursive: true, force: true })
    await fs.mkdir(draft, { mode: 0o700 })
    for (const name of ['objects', 'refs', 'tmp']) await fs.mkdir(path.join(draft, name))
    const temporary = path.join(draft, 'tmp', 'new')
    await writeWhole(path.join(draft, 'config'), CONFIG, { temporary })
    await writeWhole(path.join(draft, 'HEAD'), `ref: ${JOURNAL_REF}\n`, { temporary })
    await fs.rename(draft, this.folder)
  }

  private async checked<Result>(problem: string, work: () => Promise<Result>): Promise<Result> {
    try {
      return await work()
    } catch (error) {
      throw isMachineFault(error) || error instanceof InputError ? error : new Damage(problem, { cause: error })
    }
  }
}
