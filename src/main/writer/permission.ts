import path from 'node:path'
import { z } from 'zod'
import {
  ancestors,
  entryAt,
  folderGovernedBy,
  isInGit,
  isWithin,
  personalPlaces,
  repositoryAt,
  type Files,
  type Project,
  type Write,
} from '../../core'
import { freshFiles, freshMachine } from '../platform/entries'
import type { Host } from '../platform/host'
import { JsonStore } from '../platform/json-store'
import { ProjectStore } from '../platform/project-store'
import { Refusal } from '../platform/refusal'

const schema = z.looseObject({ targets: z.array(z.string()).default([]) })

/** Where a change may write, and where the user has to say so first. */
export class Permission {
  private readonly registry: ProjectStore
  private readonly confirmed: JsonStore<z.infer<typeof schema>>

  constructor(
    private readonly dataFolder: string,
    private readonly host: () => Host,
    tell: (text: string) => void,
  ) {
    this.registry = new ProjectStore(dataFolder, tell)
    this.confirmed = new JsonStore(path.join(dataFolder, 'confirmed.json'), 1, schema, tell)
  }

  /** Throws for a write that is never allowed. Returns the real files that need a confirmation. */
  async check(writes: readonly Write[]): Promise<string[]> {
    const files = freshFiles()
    const projects = await this.registry.list()
    for (const write of writes) this.requireAllowed(files, projects, write)

    const { home } = this.host()
    const outside = writes.filter(
      ({ path: real, via }) => via && !isWithin(path, projectOf(files, projects, home, via), real),
    )
    if (outside.length === 0) return []
    const { targets } = await this.confirmed.read()
    const personal = personalPlaces(freshMachine(this.host())).filter(({ role }) => role !== 'settings')
    const isPersonal = (real: string): boolean =>
      personal.some((place) =>
        place.kind === 'file' ? place.path === real : isWithin(path, place.path, real) && /\.mdc?$/i.test(real),
      )
    return [...new Set(outside.map((write) => write.path))].filter(
      (real) => !targets.includes(real) && !isPersonal(real),
    )
  }

  async remember(targets: readonly string[]): Promise<void> {
    if (targets.length === 0) return
    await this.confirmed.update((stored) => ({ ...stored, targets: [...new Set([...stored.targets, ...targets])] }))
  }

  private requireAllowed(files: Files, projects: readonly Project[], { path: real, via }: Write): void {
    const spellings = via ? [real, via, entryAt(files, via)] : [real]
    const isUnder = (folder: string, at: string): boolean => isWithin(path, files.realPath(folder) ?? folder, at)
    if (spellings.some(isInGit)) throw new Refusal(`${real} is in a \`.git\` folder, where Foreword never writes.`)
    if (isUnder(this.dataFolder, real)) throw new Refusal(`${real} is in Foreword’s own data folder.`)
    const locked = projects.find((project) => project.readOnly && spellings.some((at) => isUnder(project.path, at)))
    if (locked) throw new Refusal(`${via ?? real} is in ${locked.path}, a project that you have marked read-only.`)
  }
}

/** The real top of the registered project, else the repository, else the folder, that holds a path. */
function projectOf(files: Files, projects: readonly Project[], home: string, via: string): string {
  const folder = path.dirname(via)
  const downwards = ancestors(path, folder)
    .reverse()
    .map((each) => files.realPathSoFar(each))
  const innermost = (isTop: (real: string) => boolean): string | undefined => {
    let top: string | undefined
    for (const real of downwards) {
      // A link that leaves a project does not make its target the project.
      if (top && !isWithin(path, top, real)) break
      if (isTop(real)) top = real
    }
    return top
  }
  // A tool's folder can be a link too, so it stands for the folder above it, unless that is all of home.
  const governed = folderGovernedBy(files, path.parse(via).root, via)
  return (
    innermost((real) => projects.some((project) => project.path === real)) ??
    innermost((real) => repositoryAt(files, real) !== undefined) ??
    files.realPathSoFar(isWithin(path, governed, home) ? folder : governed)
  )
}
