// Which entry of which lock file a skill has, and which entries have no skill.
import { Run } from '../../agent-kit/run'
import { agents } from '../../agents/registry'
import { InputError } from '../../base/input-error'
import type { Machine, Place } from '../../disk/place'
import { nowhere } from '../../projects/personal'
import { bundleIn, type Bundle } from '../bundle'
import type { Located } from '../bundle-folder'
import { readSkillFile } from '../skill-file'
import { hasEdits } from './edits'
import { asHashed, LITTER } from './folder-hash'
import { fetchedSource, hashIn, shownSource, textAt } from './lock-entry'
import { folderNameOf, readLock, type LockEntry, type LockFile } from './lock-file'

// A plain `skills` is where a collection keeps its own.
const PROJECT_HOMES = [...new Set(agents.flatMap(({ names }) => names.skills))].filter((name) => name.startsWith('.'))

export interface Origin {
  source: string
  ref?: string
  /** Its files differ from those that were installed. Null if that cannot be told. */
  isEdited: boolean | null
}

/** What tells an edit, beside a lock's hash. */
export interface Evidence {
  /** The files that had a hash, where those are at hand. */
  find(hash: string): Bundle | undefined
  /** In milliseconds. NaN if it is not known. */
  writtenAt(path: string): number
}

/** An entry, with the folder whose lock has it. A personal one has none. */
export interface Locked {
  name: string
  project?: string
  entry: LockEntry
}

export interface MissingSkill {
  name: string
  project?: string
  source: string
}

/** It remembers what it has read, so make a new one after files change. */
export class Locks {
  readonly place: Place
  private readonly personalHomes: string[]
  private readonly opened = new Map<string | undefined, LockFile & { byFolder: Map<string, Locked> }>()

  constructor(machine: Machine) {
    this.place = nowhere(machine)
    const own = agents.flatMap((agent) => agent.personal(new Run(this.place, agent.name)))
    this.personalHomes = [...new Set(own.flatMap(({ kind, path }) => (kind === 'skills' ? path : [])))]
  }

  of(project: string | undefined): LockFile & { byFolder: Map<string, Locked> } {
    const known = this.opened.get(project)
    if (known) return known
    const lock = readLock(this.place, project)
    const byFolder = new Map([...lock.entries].map(([name, entry]) => [folderNameOf(name), { name, project, entry }]))
    this.opened.set(project, { ...lock, byFolder })
    return this.of(project)
  }

  entriesOf(project: string | undefined): Locked[] {
    return [...this.of(project).byFolder.values()]
  }

  /** The lock files that could speak of a skill, each with its entry there. */
  around({ path: real, paths = [] }: Located): { lock: LockFile; locked?: Locked }[] {
    const { path } = this.place
    return [real, ...paths].flatMap((at) => {
      if (!/^skill\.md$/i.test(path.basename(at))) return []
      const home = path.join(at, '..', '..')
      const isPersonal = this.personalHomes.includes(home)
      const ending = PROJECT_HOMES.find((name) => home.endsWith(path.sep + path.normalize(name)))
      if (!isPersonal && !ending) return []
      const lock = this.of(isPersonal ? undefined : path.resolve(home.slice(0, -(ending ?? '').length)))
      const locked = lock.byFolder.get(folderNameOf(path.basename(path.dirname(at))))
      return { lock, locked: locked && this.isAnother(real, locked.name) ? undefined : locked }
    })
  }

  /** A link with an entry's name may lead to another skill, which has its own name for its folder and in its file. */
  private isAnother(skillFile: string, name: string): boolean {
    const { path, files } = this.place
    const differs = (other: unknown): boolean => typeof other === 'string' && folderNameOf(other) !== folderNameOf(name)
    const folder = path.basename(path.dirname(files.realPath(skillFile) ?? skillFile))
    return differs(folder) && differs(readSkillFile(files.text(skillFile) ?? '').fields?.name)
  }

  entryOf(skill: Located): Locked | undefined {
    return this.around(skill).find(({ locked }) => locked)?.locked
  }

  /** The folders of skills that a lock file speaks for. */
  homesOf(project: string | undefined): string[] {
    return project === undefined ? this.personalHomes : PROJECT_HOMES.map((home) => this.place.path.join(project, home))
  }

  /** The real folders of the skills of that name. There are several if it was copied for several agents. */
  foldersOf({ name, project }: Omit<Locked, 'entry'>): string[] {
    const { path, files } = this.place
    const folders = this.homesOf(project).map((home) => path.join(home, folderNameOf(name)))
    const isIt = (file: string): boolean => files.isFile(file) && !this.isAnother(file, name)
    const held = folders.filter((at) => ['SKILL.md', 'skill.md'].some((file) => isIt(path.join(at, file))))
    return [...new Set(held.flatMap((at) => files.realPath(at) ?? []))]
  }

  /** Undefined for a skill that is too large, or cannot be read. */
  bundleAt(folder: string): Bundle | undefined {
    try {
      return bundleIn(this.place.files, folder)
    } catch (error) {
      if (error instanceof InputError) return undefined
      throw error
    }
  }

  originOf(skill: Located & { plugin?: string }, evidence: Evidence): Origin | undefined {
    const locked = skill.plugin === undefined ? this.entryOf(skill) : undefined
    // A link that leads nowhere has a row too. Its skill is among the missing ones.
    if (!locked || !this.place.files.isFile(skill.path)) return undefined
    const isEdited = this.isEdited(locked, this.place.path.dirname(skill.path), evidence)
    return { source: shownSource(locked.entry), ref: textAt(locked.entry, 'ref'), isEdited }
  }

  private isEdited({ name, project, entry }: Locked, folder: string, evidence: Evidence): boolean | null {
    const hash = hashIn(entry)
    const mine = hash && this.bundleAt(folder)
    if (!mine) return null
    if (asHashed(mine, hash)) return false
    const base = evidence.find(hash)
    if (base) return hasEdits(base, mine, name)
    // The `skills` command does not install all that it hashes, so a wrong hash alone proves no edit.
    const installedAt = Date.parse(textAt(entry, 'updatedAt') ?? '') || evidence.writtenAt(this.of(project).path)
    const isNewer = (file: string): boolean =>
      !LITTER.test(file) && evidence.writtenAt(this.place.path.join(folder, file)) > installedAt
    return [...mine.keys()].some(isNewer) || null
  }

  missingIn(project: string | undefined): MissingSkill[] {
    return this.entriesOf(project)
      .filter((locked) => this.foldersOf(locked).length === 0)
      .map(({ name, entry }) => ({ name, project, source: fetchedSource(this.place, project, entry) }))
  }

  /** Of the lock files that have been asked for. */
  troubles(): string[] {
    return [...this.opened.values()].flatMap(({ trouble }) => trouble ?? [])
  }
}
