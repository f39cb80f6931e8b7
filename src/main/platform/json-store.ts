import { readdir, readFile, rename, rm, stat } from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import { InputError, linkChain } from '../../core'
import { freshFiles } from './entries'
import { requireLocks, withLock } from './lock'
import { retryWhileHeld } from './while-held'
import { causeOf, writeWhole } from './write-whole'

const TEMPORARY = '.foreword-tmp'
const ABANDONED_MILLISECONDS = 60_000

type Reading<T> = { value: T } | { problem: 'damaged'; detail: string } | { problem: 'newer' }

/**
 * One of Foreword's own files. Writes are atomic and locked, so the app and the command line can run at once.
 * A damaged file is set aside, and one from a newer version is never written. Keys that it does not know are kept.
 */
export class JsonStore<T extends object> {
  private queue: Promise<unknown> = Promise.resolve()

  constructor(
    readonly file: string,
    private readonly format: number,
    /** Must accept `{}`, which is what a missing file holds. */
    private readonly schema: z.ZodType<T>,
    private readonly tell: (text: string) => void,
  ) {}

  async read({ mustKnow = false } = {}): Promise<T> {
    const reading = await this.load()
    if ('value' in reading) return reading.value
    if (reading.problem === 'damaged') return this.locked(() => this.loadOrSetAside())
    if (mustKnow) throw new InputError(this.newerMessage())
    this.tell(this.newerMessage())
    return this.schema.parse({})
  }

  update(change: (current: T) => T): Promise<T> {
    return this.locked(async () => {
      const next = change(await this.loadOrSetAside())
      await this.save(next)
      return next
    })
  }

  remove(isUnwanted: (current: T) => boolean = () => true): Promise<void> {
    return this.locked(async () => {
      if (!isUnwanted(await this.loadOrSetAside())) return
      await clearTemporaries(this.file)
      await retryWhileHeld(() => {
        requireLocks()
        return rm(this.file, { force: true })
      })
    })
  }

  private async save(value: T): Promise<void> {
    // The file may be a link into the user's dotfiles.
    const real = linkChain(freshFiles(), this.file).at(-1) ?? this.file
    await clearTemporaries(real)
    const text = `${JSON.stringify({ format: this.format, ...value }, null, 2)}\n`
    const owner = await stat(real).catch(() => undefined)
    await writeWhole(real, text, { temporary: real + TEMPORARY, mode: 0o600, owner })
  }

  private async load(): Promise<Reading<T>> {
    const bytes = await retryWhileHeld(() => readFile(this.file)).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw new InputError(`${this.file} cannot be read (${error.code}).`)
    })
    if (!bytes) return { value: this.schema.parse({}) }
    try {
      const { format, ...stored } = z
        .looseObject({ format: z.int().positive() })
        .parse(JSON.parse(new TextDecoder().decode(bytes)))
      return format > this.format ? { problem: 'newer' } : { value: this.schema.parse(stored) }
    } catch (error) {
      const issue = error instanceof z.ZodError ? error.issues[0] : undefined
      return { problem: 'damaged', detail: issue ? `${issue.path.join('.')}: ${issue.message}` : 'it is not JSON' }
    }
  }

  private async loadOrSetAside(): Promise<T> {
    const reading = await this.load()
    if ('value' in reading) return reading.value
    if (reading.problem === 'newer') throw new InputError(this.newerMessage())
    const aside = `${this.file}.damaged-${new Date().toISOString().replaceAll(':', '-')}`
    await retryWhileHeld(() => {
      requireLocks()
      return rename(this.file, aside)
    })
    this.tell(
      `${path.basename(this.file)} was damaged (${reading.detail}). It is kept as ${aside}, and Foreword starts a new one.`,
    )
    return this.schema.parse({})
  }

  private newerMessage(): string {
    return `${this.file} is from a newer version of Foreword, and is left alone. Update Foreword to use it.`
  }

  private locked<R>(work: () => Promise<R>): Promise<R> {
    const result = this.queue.then(async () => {
      try {
        return await withLock(this.file, work)
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException
        throw code ? new InputError(`${this.file} cannot be written: ${causeOf(error)}.`) : error
      }
    })
    this.queue = result.catch(() => undefined)
    return result
  }
}

/** Removes what killed writers left of this file, and of those beside it, which may never be written again. */
async function clearTemporaries(file: string): Promise<void> {
  const folder = path.dirname(file)
  for (const name of (await readdir(folder)).filter((each) => each.endsWith(TEMPORARY))) {
    const at = path.join(folder, name)
    const isOld = await stat(at).then(
      ({ mtimeMs }) => Date.now() - mtimeMs > ABANDONED_MILLISECONDS,
      () => false,
    )
    if (isOld || at === file + TEMPORARY) await rm(at, { force: true })
  }
}
