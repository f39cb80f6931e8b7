import { win32, type PlatformPath } from 'node:path'
import type { Write } from './contents'
import type { Disk } from './disk'
import { Files } from './files'
import { findRepository, type Repository } from './git'
import { OverlayDisk } from './overlay-disk'
import { abbreviateHome, isWithin } from './paths'
import { quickPosix } from './quick-posix'

/** Everything about the user's machine that an agent can depend on. */
export interface Machine {
  disk: Disk
  home: string
  env: Readonly<Record<string, string | undefined>>
  platform: NodeJS.Platform
  /** In milliseconds, for an agent that ranks by recent use. The real time, if not given. */
  now?: number
  /** For a project's budget. It is slow to load, so a command brings it only if there is one. */
  countTokens?: (text: string) => number
}

export function pathOf({ platform }: Pick<Machine, 'platform'>): PlatformPath {
  return platform === 'win32' ? win32 : quickPosix
}

/** The machine as it would be after these writes. */
export function withWrites(machine: Machine, writes: readonly Pick<Write, 'path' | 'after'>[]): Machine {
  return { ...machine, disk: new OverlayDisk(machine.disk, pathOf(machine), writes) }
}

/** A working folder on a machine. It remembers what it has looked up, so make a new one after files change. */
export class Place {
  readonly path: PlatformPath
  readonly files: Files
  readonly realCwd: string
  readonly repository: Repository | undefined
  /** What a person would call the project: the repository's top, or else the working folder. */
  readonly project: string
  private readonly others = new Map<string, Place>()

  constructor(
    readonly machine: Machine,
    /** Absolute, and as spelled: links are not resolved. */
    readonly cwd: string,
    files = new Files(machine.disk, pathOf(machine)),
  ) {
    this.path = pathOf(machine)
    this.files = files
    this.realCwd = this.files.realPath(cwd) ?? cwd
    this.repository = findRepository(this.files, cwd)
    this.project = this.repository?.top ?? this.realCwd
  }

  after(writes: readonly Write[]): Place {
    return writes.length === 0 ? this : new Place(withWrites(this.machine, writes), this.cwd)
  }

  /** Another folder, which shares what has been looked up. */
  at(cwd: string): Place {
    const place = cwd === this.cwd ? this : (this.others.get(cwd) ?? new Place(this.machine, cwd, this.files))
    this.others.set(cwd, place)
    return place
  }

  /** The path with the links among its folders resolved, so that two spellings of one entry compare equal. */
  canonical(at: string): string {
    const { path } = this
    const folder = path.dirname(at)
    const real = this.files.realPath(folder) ?? folder
    return real === folder ? at : path.join(real, path.basename(at))
  }

  /** A path as it is shown: relative to the project when inside it, else from `~`. */
  show(at: string): string {
    const { path, project, machine } = this
    const isInside = at !== project && isWithin(path, project, at) && !isWithin(path, project, machine.home)
    return isInside
      ? at.slice(project.length + Number(!project.endsWith(path.sep)))
      : abbreviateHome(path, machine.home, at)
  }
}
