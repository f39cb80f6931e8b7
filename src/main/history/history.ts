import { existsSync } from 'node:fs'
import path from 'node:path'
import {
  code,
  declaresPrograms,
  InputError,
  isMemory,
  isWithin,
  linkChain,
  nowhere,
  personalPlaces,
  settingsFormatOf,
  spelledPath,
  type Contents,
  type Files,
  type SettingsFormat,
} from '../../core'
import type { JournalEntry, Page, Version } from '../../shared/history'
import { ConfirmedStore } from '../platform/confirmed-store'
import { contentsNow, freshFiles, freshMachine, otherNames, statOf } from '../platform/entries'
import type { Host } from '../platform/host'
import { breathe } from './breathe'
import { foreignWalks } from './foreign'
import { forget } from './forget'
import { formerNames } from './former-names'
import { Damage, unlessDamage } from './git/damage'
import { HistoryStore } from './history-store'
import { keptVersions, walkJournal, withFirstSeenJoined, type StoredEntry } from './journal'
import { laterName } from './later-name'
import type { Leftovers } from './leftovers'
import { BranchLookup } from './notice'
import { Observer } from './observer'
import { asOneFile, lastInAnySpelling, otherSpellings } from './other-spellings'
import { chained, filesIn, merged, ownWalk, pageOf, withoutEchoes, type PageRequest, type Readable } from './timeline'
import { holds } from './versions'

type Walk = AsyncGenerator<Readable>

/** The files that were found in a project, or without `within` among the personal ones. */
export interface FoundFiles {
  paths: readonly string[]
  /** Those that come with skills. A link among them is kept as a link. */
  bundled?: readonly string[]
  within?: string
}

export interface Snapshot {
  versions: Version[]
  differing: string[]
  withheld: string[]
}

/** Every version of every file that Foreword has seen. Paths given to it are absolute, and it resolves their links. */
export class History {
  readonly historyStore: HistoryStore
  private readonly observer: Observer
  private readonly confirmed: ConfirmedStore

  constructor(
    dataFolder: string,
    private readonly host: () => Host,
    private readonly tell: (text: string) => void,
  ) {
    this.historyStore = new HistoryStore(dataFolder, tell)
    this.confirmed = new ConfirmedStore(dataFolder, tell)
    this.observer = new Observer(this.historyStore)
  }

  /**
   * Records what is at each path now, and at each link on the way, where that differs from its last version. It also
   * looks at the files that it knows under `within`, or without that for personal files that are gone. What
   * a project leads to outside itself is left out, unless the user has confirmed it.
   */
  observe(paths: readonly string[], within?: string): Promise<Version[]> {
    return this.observeMany([{ paths, within }])
  }

  /** The same for many projects, which are stored together. */
  async observeMany(projects: readonly FoundFiles[]): Promise<Version[]> {
    await this.catchUp()
    const files = freshFiles()
    const { entries } = await this.entriesIn(files, projects)
    for (const { within } of projects) {
      for (const entry of within === undefined ? this.personalAndGone(files) : this.under(files, within))
        addKnown(files, entries, entry)
    }
    return this.observer.observe(entries, new BranchLookup(files))
  }

  /**
   * The same for every file that history knows too, but for those in folders that are out of reach. `withheld` wait for
   * the user's confirmation. A dry run records nothing, and gives the paths that differ.
   */
  async snapshot(
    projects: readonly FoundFiles[],
    outOfReach: readonly string[],
    { isDryRun = false } = {},
  ): Promise<Snapshot> {
    await (isDryRun ? this.historyStore.seen.refresh() : this.catchUp())
    const { seen } = this.historyStore
    const files = freshFiles()
    const { entries, withheld } = await this.entriesIn(files, projects)
    const away = new Set([...withheld, ...outOfReach.flatMap((top) => seen.under(top))])
    for (const entry of seen.entries.keys()) if (!away.has(entry)) addKnown(files, entries, entry)
    if (!isDryRun) {
      const versions = await this.observer.observe(entries, new BranchLookup(files))
      return { versions, differing: versions.map((version) => version.path), withheld }
    }
    const differing: string[] = []
    for (const entry of entries) {
      const now = contentsNow(files, entry)
      if (now && !(await this.hasLatest(entry, now))) differing.push(entry)
    }
    return { versions: [], differing, withheld }
  }

  /** Whether an entry's last version holds these contents. */
  async hasLatest(entry: string, contents: Contents): Promise<boolean> {
    return holds(await lastInAnySpelling(this.historyStore, freshFiles(), entry), contents)
  }

  /** Of the real file under all its names, with the versions of the links to it on this path, and of an agent's own history. */
  async timeline(at: string, page: PageRequest = {}): Promise<Page<Version>> {
    await this.historyStore.ready()
    return pageOf(
      this.walk(at, (names) => chained(withoutEchoes(names))),
      page,
      ({ version }) => version.version,
      ({ version }) => version,
    )
  }

  /** What a file has held, newest first. A version that is damaged is passed over. */
  async *contentsOver(at: string): AsyncGenerator<{ time: string; contents: Contents }> {
    await this.historyStore.ready()
    for await (const each of this.walk(at)) {
      const contents = await each.contents().catch(unlessDamage)
      if (contents) yield { time: each.version.time, contents }
    }
  }

  async journal(page: PageRequest = {}): Promise<Page<JournalEntry>> {
    await this.historyStore.ready()
    const { store } = this.historyStore
    const show = async ({ id, data, isUndone }: StoredEntry): Promise<JournalEntry | undefined> => {
      const { time, kind, summary } = data
      const versions = await keptVersions(store, data)
      const canUndo = kind === 'saved' && !isUndone && versions.length === data.versions.length
      return versions.length > 0 ? { id, time, kind, summary, versions, canUndo } : undefined
    }
    return pageOf(withFirstSeenJoined(walkJournal(store)), page, ({ id }) => id, show)
  }

  /** Where the file that was at this path is now, if Foreword has moved it. */
  async movedTo(at: string): Promise<string | undefined> {
    await this.historyStore.ready()
    const files = freshFiles()
    // A move may leave a link behind, and a link may lead to a file that has moved.
    for (const from of new Set([at, ...linkChain(files, at)])) {
      const to = await laterName(this.historyStore.store, from, (each) => files.isFile(each))
      if (to) return to
    }
  }

  /** A version in that path's timeline. The start of its id will do, if no other starts so. */
  async read(at: string, id: string): Promise<{ version: Version; contents: Contents; settings?: SettingsFormat }> {
    await this.historyStore.ready()
    const start = id.toLowerCase()
    let found: Readable | undefined
    for await (const each of /^[\da-f]{1,40}$/.test(start) ? this.walk(at) : []) {
      if (!each.version.version.startsWith(start)) continue
      if (found) throw new InputError(`More than one version of ${at} starts with ${code(id)}.`)
      found = each
      if (start.length === 40) break
    }
    if (!found) throw new InputError(`${at} has no version ${code(id)}.`)
    const { version } = found
    const contents = await found.contents().catch((error) => explainDamage(error, at))
    const last = await lastInAnySpelling(this.historyStore, freshFiles(), version.path)
    return { version, contents, settings: last?.data.settings }
  }

  /**
   * Deletes the contents of every version from the data folder, unless another file's history has the same. That
   * includes those under the file's other names, and under the names that it had before. Returns what is left.
   */
  async forget(at: string): Promise<Leftovers> {
    const { historyStore } = this
    const entries = await historyStore.locked(async () => {
      await historyStore.seen.load()
      const files = freshFiles()
      const own = entriesOf(files, at)
      const names = [...own, ...otherNames(files, own.at(-1) ?? at, historyStore.seen.entries.keys())]
      const spellings = await Promise.all(names.map((name) => otherSpellings(files, historyStore.seen, name)))
      return [...names, ...spellings.flat()]
    })
    // These read the whole history, and no save should wait for that.
    const stores = await historyStore.withCopies()
    const forgotten = { entries, former: await formerNames(stores, entries) }
    for (const [name, until] of [...forgotten.former]) {
      for (const other of await otherSpellings(freshFiles(), historyStore.seen, name))
        if (!entries.includes(other) && !forgotten.former.has(other)) forgotten.former.set(other, until)
    }
    const leftovers = await (await import('./leftovers')).leftoversOf(stores, forgotten)
    const { BaseCache } = await import('./base-cache')
    await new BaseCache(historyStore.dataFolder).forget((text) => leftovers.isIn(text))
    await historyStore.locked(() => forget(historyStore, forgotten))
    return leftovers
  }

  /** Brings the list of known entries up to date. */
  private async catchUp(): Promise<void> {
    const { historyStore } = this
    await historyStore.ready()
    if (!(await historyStore.seen.refresh()) && existsSync(historyStore.store.folder.path))
      await historyStore.locked(() => historyStore.seen.load())
  }

  private async entriesIn(
    files: Files,
    projects: readonly FoundFiles[],
  ): Promise<{ entries: Set<string>; withheld: string[] }> {
    const confirmed = await this.confirmed.read()
    const place = nowhere(freshMachine(this.host()))
    const [entries, outside] = [new Set<string>(), new Set<string>()]
    for (const { paths, bundled = [], within } of projects) {
      const top = within && files.realPathSoFar(within)
      function add(entry: string, named = entry): void {
        const isOwn = !top || isWithin(path, top, entry) || confirmed.has(entry) || isMemory(place, named)
        if (isOwn) entries.add(entry)
        else outside.add(entry)
      }
      // Settings come into history only with a change, which knows what to leave out of them.
      for (const at of paths.filter((each) => !settingsFormatOf(each) && !declaresPrograms(each))) {
        for (const entry of linkChain(files, at)) add(entry, at)
        await breathe()
      }
      for (const entry of bundled) add(entry)
    }
    return { entries, withheld: [...outside].filter((entry) => !entries.has(entry)) }
  }

  private personalAndGone(files: Files): string[] {
    const places = [...new Set(personalPlaces(freshMachine(this.host())).map((place) => place.path))]
    return places.flatMap((place) => this.historyStore.seen.under(place)).filter((entry) => !statOf(files, entry))
  }

  /** The files of a project whose folder is out of reach have not been deleted. */
  private under(files: Files, top: string): string[] {
    const real = files.realPath(top)
    return real ? this.historyStore.seen.under(real) : []
  }

  /** `tidy` is given the versions of a file that has several names or spellings, merged. */
  private async *walk(at: string, tidy = (names: Walk): Walk => names): Walk {
    const { historyStore } = this
    const files = freshFiles()
    const links = entriesOf(files, at)
    const real = links.pop() ?? at
    const walkOf = (entry: string): Walk => ownWalk(historyStore.store, entry)
    // Not `catchUp()`, which may take the lock: a restore reads while it holds that.
    if ((statOf(files, real)?.nlink ?? 1) > 1) await historyStore.seen.refresh()
    const others = otherNames(files, real, historyStore.seen.entries.keys()).map((entry) => filesIn(walkOf(entry)))
    async function* inAnySpelling(entry: string): Walk {
      const spellings = await otherSpellings(files, historyStore.seen, entry)
      yield* spellings.length > 0 ? tidy(asOneFile(merged([...spellings, entry].map(walkOf)), entry)) : walkOf(entry)
    }
    const own = others.length > 0 ? tidy(merged([...others, inAnySpelling(real)])) : inAnySpelling(real)
    yield* merged([...foreignWalks(files, this.host().home, real, this.tell), ...links.map(inAnySpelling), own])
  }
}

/** The path as spelled is among them, because one of its folders may have become a link since it had versions. */
function entriesOf(files: Files, at: string): string[] {
  const [spelled, chain] = [spelledPath(files, at), linkChain(files, at)]
  return chain.includes(spelled) ? chain : [spelled, ...chain]
}

/** A file that history knows by another spelling has not been deleted. */
function addKnown(files: Files, entries: Set<string>, known: string): void {
  if (!entries.has(known)) entries.add(spelledPath(files, known))
}

export function explainDamage(error: unknown, at?: string): never {
  if (!(error instanceof Damage)) throw error
  throw new InputError(`The history is damaged: ${error.message}.${at ? ` That version of ${at} is lost.` : ''}`)
}
