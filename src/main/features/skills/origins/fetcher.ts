// Reads sources, and pairs each skill in them with the one that is installed. The app and the commands share it.
import path from 'node:path'
import {
  asHashed,
  folderNameOf,
  groupBy,
  hashIn,
  InputError,
  isVersion,
  Locks,
  looksFull,
  looksLikePath,
  parseGitSource,
  readLocalSource,
  readTypedPath,
  requireSafeFolder,
  resolveTyped,
  sourceIn,
  sourceName,
  textAt,
  upstreamOf,
  type Bundle,
  type Candidate,
  type Locked,
  type Machine,
  type SkillSource,
  type SourceFolder,
  type Upstream,
} from '../../../../core'
import type { Caller } from '../../../../shared/api'
import type { Unavailable } from '../../../../shared/skills'
import { BaseCache } from '../../../history/base-cache'
import type { History } from '../../../history/history'
import { withDownload } from '../../../platform/git/download'
import { inSlices } from '../../../platform/in-slices'
import { baseInHistory } from './bases'
import { earlierVersion, readGitSource, withRefKnown } from './git-source'

const MAX_COMMITS = 1000

export interface Fetched {
  candidates: Candidate[]
  unavailable: Unavailable[]
}

/** A source while it is open. */
interface Opened {
  skills: Upstream[]
  refused: (Unavailable & { folder: string })[]
  earlier?: (folders: readonly string[], hash: string) => Promise<Bundle | undefined>
}

function reasonOf(error: unknown): string {
  if (error instanceof InputError) return error.message
  throw error
}

const folderIn = ({ entry }: Locked): string | undefined => textAt(entry, 'skillPath')?.replace(/\/?[^/]*$/, '')

/** For one request. */
export class Fetcher {
  readonly locks: Locks

  constructor(
    private readonly machine: Machine,
    private readonly dataFolder: string,
    private readonly history: History,
    private readonly caller: Caller,
  ) {
    this.locks = new Locks(machine)
  }

  /** All skills of a source as it was typed. From `cwd`, the name of a folder that exists goes before `owner/repo`. */
  async fromSource(typed: string, project: string | undefined, cwd?: string): Promise<Fetched> {
    // A `file://` address is a repository for git to read.
    const isPath = !/^\s*file:/i.test(typed) && (looksFull(typed) || looksLikePath(typed.trim().replace(/^["']/, '')))
    const at = (isPath ? readTypedPath : resolveTyped)(this.machine, cwd ?? this.machine.home, typed.trim())
    const isFolder = isPath || (cwd && this.locks.place.files.isFolder(at))
    const source: SkillSource = isFolder ? { kind: 'folder', path: at } : parseGitSource(typed)
    return this.open(source, [], async (opened) => {
      if (opened.skills.length + opened.refused.length === 0) {
        const part = source.kind === 'git' && (source.folder ?? source.refAndFolder) ? 'that folder of ' : ''
        throw new InputError(`There is no SKILL.md in ${part}${sourceName(source)}, at any depth.`)
      }
      const candidates: Candidate[] = []
      // A repository often has a copy of one skill for each agent.
      for (const [upstream] of groupBy(opened.skills, ({ name, contentHash }) => name + contentHash).values())
        candidates.push(await this.candidate(opened, upstream, upstream.name, project))
      return { candidates, unavailable: opened.refused }
    })
  }

  /** The newest version of each entry. Each source is read once, and one that fails does not stop the others. */
  async fromLocks(entries: readonly Locked[]): Promise<Fetched> {
    const fetched: Fetched = { candidates: [], unavailable: [] }
    const giveUp = ({ name, project }: Locked, reason: string): void =>
      void fetched.unavailable.push({ name, project, reason })
    const sourced = entries.flatMap((locked) => {
      try {
        requireSafeFolder(locked.name)
        return { ...locked, source: sourceIn(this.locks.place, locked.project, locked.entry) }
      } catch (error) {
        giveUp(locked, reasonOf(error))
        return []
      }
    })
    for (const group of groupBy(sourced, ({ source }) => JSON.stringify(source)).values()) {
      const folders = group.flatMap((locked) => folderIn(locked) ?? [])
      try {
        await this.open(group[0].source, folders, async (opened) => {
          for (const locked of group) {
            const found = findIn(opened, locked)
            if (typeof found === 'string') giveUp(locked, found)
            else
              fetched.candidates.push({
                ...(await this.candidate(opened, found, locked.name, locked.project)),
                isFromLock: true,
              })
          }
        })
      } catch (error) {
        this.caller.signal.throwIfAborted()
        for (const locked of group) giveUp(locked, reasonOf(error))
      }
    }
    return fetched
  }

  private async open<Result>(
    given: SkillSource,
    folders: readonly string[],
    work: (opened: Opened) => Promise<Result>,
  ): Promise<Result> {
    const { machine, caller } = this
    if (given.kind === 'folder')
      return work(judged(given, await inSlices(readLocalSource(machine, given.path), caller)))
    const cache = path.join(this.dataFolder, 'cache', 'downloads')
    return withDownload(given, { cache, env: machine.env, caller }, async (download) => {
      const source = { ...(await withRefKnown(download, given)), privateUrl: undefined }
      const opened = judged(source, await readGitSource(download, source, folders))
      let past: Promise<string> | undefined
      const earlier: Opened['earlier'] = async (where, hash) =>
        earlierVersion(download, await (past ??= download.fetch(source.ref, MAX_COMMITS)), where, hash)
      return work({ ...opened, earlier })
    })
  }

  private async candidate(opened: Opened, upstream: Upstream, name: string, project?: string): Promise<Candidate> {
    const locked = this.locks.of(project).byFolder.get(folderNameOf(name))
    const hash = locked && hashIn(locked.entry)
    const base = locked && hash ? await this.baseOf(opened, upstream, locked, hash) : undefined
    return { name, project, upstream, installed: { hash, base } }
  }

  /** The cheapest place first. */
  private async baseOf(opened: Opened, upstream: Upstream, locked: Locked, hash: string): Promise<Bundle | undefined> {
    const folders = this.locks.foldersOf(locked)
    if (folders.length === 0) return undefined
    const cache = new BaseCache(this.dataFolder)
    let base = cache.find(hash)
    if (isVersion({ upstream }, hash)) {
      // The source may not have this version for ever.
      if (!base) await cache.keep(upstream)
      return base ?? upstream.files
    }
    for (const bundle of folders.map((folder) => this.locks.bundleAt(folder))) base ??= bundle && asHashed(bundle, hash)
    for (const folder of folders) base ??= await baseInHistory(this.history, folder, hash)
    try {
      return (
        base ?? (await opened.earlier?.([...new Set([folderIn(locked) ?? upstream.folder, upstream.folder])], hash))
      )
    } catch (error) {
      // Its history may be too large to download. Then the user chooses, as with any skill that has no base.
      this.caller.signal.throwIfAborted()
      if (error instanceof InputError) return undefined
      throw error
    }
  }
}

function judged(source: SkillSource, folders: readonly SourceFolder[]): Opened {
  const opened: Opened = { skills: [], refused: [] }
  for (const each of folders) {
    try {
      opened.skills.push(upstreamOf(source, each))
    } catch (error) {
      const name = path.posix.basename(each.folder) || sourceName(source)
      opened.refused.push({ name, folder: each.folder, reason: reasonOf(error) })
    }
  }
  return opened
}

/** By its place in the source, else by its name, since it may have moved. A sentence says why there is none. */
function findIn({ skills, refused }: Opened, locked: Locked): Upstream | string {
  const place = folderIn(locked)
  const name = folderNameOf(textAt(locked.entry, 'renamedFrom') ?? locked.name)
  return (
    skills.find(({ folder }) => folder === place) ??
    refused.find(({ folder }) => folder === place)?.reason ??
    skills.find((each) => folderNameOf(each.name) === name) ??
    refused.find((each) => each.name === name)?.reason ??
    'Its source has no skill of that name, and none in its folder. It may have been deleted or renamed there.'
  )
}
