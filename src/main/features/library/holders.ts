import path from 'node:path'
import {
  code,
  Files,
  filesForSections,
  findCopies,
  InputError,
  mayHoldSections,
  MENTIONS_MARKER,
  runTask,
  sectionKey,
  type Copy,
  type CopyAt,
  type Holder,
  type Machine,
  type Task,
} from '../../../core'
import type { Caller } from '../../../shared/api'
import { NO_CALLER } from '../../platform/caller'
import { inSlices } from '../../platform/in-slices'
import type { Workspace } from '../projects/workspace'

/** The files that may hold shared sections. The inspections say which those are, and their text is read afresh. */
export class Holders {
  constructor(private readonly workspace: Workspace) {}

  isReadOnly(project: string): boolean {
    return this.workspace.projects.some((each) => each.path === project && each.readOnly)
  }

  ofProjects({ onlyMarked = false } = {}): Holder[] {
    return this.workspace.projects.map(({ path: project, readOnly }) => {
      const files = this.workspace.indexer.inspectionOf(project)?.files.filter(mayHoldSections) ?? []
      // Markers that have just been written are not in the inspection yet.
      const takesAll = !onlyMarked || this.workspace.indexer.isRefreshing(project)
      const kept = files.filter(({ text }) => takesAll || text === undefined || MENTIONS_MARKER.test(text))
      return { project, isReadOnly: readOnly, paths: kept.map((file) => file.path) }
    })
  }

  copies(machine: Machine): Promise<Copy[]> {
    return inSlices(findCopies(machine, [...this.ofProjects({ onlyMarked: true }), personalHolder(machine)]), NO_CALLER)
  }

  /** For a change, which must not pass over a project that is still being indexed, or markers that have just come. */
  everyCopy(machine: Machine, caller: Caller): Promise<Copy[]> {
    const { projects } = this.workspace
    const inspected = this.ofProjects()
    function* finding(): Task<Copy[]> {
      const all = [personalHolder(machine)]
      for (const [index, project] of projects.entries()) {
        const paths = inspected[index]?.paths
        all.push({
          project: project.path,
          isReadOnly: project.readOnly,
          paths: paths?.length ? paths : yield* filesForSections(machine, project),
        })
      }
      return yield* findCopies(machine, all)
    }
    return inSlices(finding(), caller)
  }

  personalCopies(machine: Machine): Promise<Copy[]> {
    return inSlices(findCopies(machine, [personalHolder(machine)]), NO_CALLER)
  }

  /** Throws unless the real file is one of that project's guidance files, since the page could name any. */
  holding(machine: Machine, { project, path: real }: Omit<CopyAt, 'section'>): Holder {
    const files = new Files(machine.disk, path)
    const inspected = project === undefined ? undefined : this.workspace.indexer.inspectionOf(project)
    const paths =
      project === undefined
        ? personalHolder(machine).paths
        : (inspected?.files.filter(mayHoldSections).map((file) => file.path) ?? [])
    if (!paths.some((at) => files.realPath(at) === real))
      throw new InputError(`${real} is not among the guidance files of ${project ?? 'your own'}.`)
    return { project, isReadOnly: project !== undefined && this.isReadOnly(project), paths: [real] }
  }

  async copyAt(machine: Machine, at: CopyAt): Promise<Copy> {
    await this.workspace.ready
    const copies = runTask(findCopies(machine, [this.holding(machine, at)]))
    const copy = copies.find(({ section }) => sectionKey(section) === sectionKey(at.section))
    if (!copy) throw new InputError(`${at.path} has no section ${code(at.section)}.`)
    return copy
  }
}

const personalHolder = (machine: Machine): Holder => ({ paths: runTask(filesForSections(machine, undefined)) })
