import path from 'node:path'
import {
  adoptedBy,
  entryAt,
  isInGit,
  isWithin,
  leadsOutside,
  namesIn,
  nowhere,
  pluginFileTest,
  pluginRefusal,
  spelledPath,
  type Files,
  type Project,
  type Write,
} from '../../core'
import { ConfirmedStore } from '../platform/confirmed-store'
import { freshFiles, freshMachine } from '../platform/entries'
import type { Host } from '../platform/host'
import { ProjectStore } from '../platform/project-store'
import { Refusal } from '../platform/refusal'

/** Where a change may write, and where the user has to say so first. */
export class Permission {
  private readonly registry: ProjectStore
  readonly confirmed: ConfirmedStore

  constructor(
    private readonly dataFolder: string,
    private readonly host: () => Host,
    tell: (text: string) => void,
  ) {
    this.registry = new ProjectStore(dataFolder, tell)
    this.confirmed = new ConfirmedStore(dataFolder, tell)
  }

  /** Throws for a write that is never allowed. Returns the real files that need a confirmation. */
  async check(writes: readonly Write[]): Promise<string[]> {
    const files = freshFiles()
    const projects = await this.registry.list()
    for (const write of writes) this.requireAllowed(files, projects, write)
    requireNoTildeFolder(files, this.host(), writes)
    const isPlugins = pluginFileTest(
      freshMachine(this.host()),
      projects.map((project) => project.path),
    )
    const inPlugin = writes.find((write) => isPlugins(write.path))
    if (inPlugin) throw new Refusal(pluginRefusal(inPlugin.path))

    return this.unconfirmed(writes)
  }

  /** The real files that a project leads to outside itself, and that the user has not confirmed. */
  async unconfirmed(writes: readonly Write[]): Promise<string[]> {
    const place = nowhere(freshMachine(this.host()))
    const tops = (await this.registry.list()).map((project) => project.path)
    const { files } = place
    const adopted = adoptedBy(place, tops, writes).flatMap((real) =>
      files.isFolder(real) ? namesIn(files, real).map((name) => path.join(real, name)) : real,
    )
    const written = writes.filter((write) => leadsOutside(place, tops, write)).map((write) => write.path)
    const outside = [...written, ...adopted]
    if (outside.length === 0) return []
    const confirmed = await this.confirmed.read()
    return [...new Set(outside)].filter((real) => !confirmed.has(real))
  }

  private requireAllowed(files: Files, projects: readonly Project[], { path: real, via }: Write): void {
    const spellings = via ? [real, spelledPath(files, via), entryAt(files, via)] : [real]
    const isUnder = (folder: string, at: string): boolean => isWithin(path, files.realPath(folder) ?? folder, at)
    if (spellings.some(isInGit)) throw new Refusal(`${real} is in a \`.git\` folder, where Foreword never writes.`)
    if (isUnder(this.dataFolder, real)) throw new Refusal(`${real} is in Foreword’s own data folder.`)
    const locked = projects.find((project) => project.readOnly && spellings.some((at) => isUnder(project.path, at)))
    if (locked) throw new Refusal(`${via ?? real} is in ${locked.path}, a project that you have marked read-only.`)
  }
}

/** An agent takes a `~` that no shell has read for a folder's name. A preview shows that, but nobody wants it made. */
function requireNoTildeFolder(files: Files, { env }: Host, writes: readonly Write[]): void {
  for (const { path: at, after } of writes) {
    const index = at.lastIndexOf(`${path.sep}~${path.sep}`) + 1
    if (index === 0 || after.kind === 'absent' || files.isFolder(at.slice(0, index + 1))) continue
    const leadsHere = (value = ''): boolean => value.startsWith('~') && at.startsWith(path.normalize(value), index)
    const name = Object.keys(env).find((each) => env[each]?.split(/[,:;]/).some(leadsHere))
    if (name)
      throw new Refusal(
        `This would make a folder named ~ in ${at.slice(0, index - 1)}, because ${name} is set to ${env[name]} and nothing has replaced the ~. Set it to a full path.`,
      )
  }
}
