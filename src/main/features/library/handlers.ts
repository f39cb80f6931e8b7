import path from 'node:path'
import {
  basesIn,
  code,
  conflictOf,
  Files,
  InputError,
  isLibraryFile,
  personalReach,
  readLibrary,
  sectionKey,
  sectionRows,
  toCommit,
  withWrites,
  type Bases,
  type Copy,
  type CopyAt,
  type Library,
  type Machine,
} from '../../../core'
import type { Caller, Handlers } from '../../../shared/api'
import type { libraryCalls } from '../../../shared/calls/library'
import type { Review } from '../../../shared/editor'
import { PERSONAL } from '../../../shared/projects'
import type { History } from '../../history/history'
import { findEntry } from '../../writer/undo'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import { editOf } from '../reviews/edit-of'
import type { Reviews } from '../reviews/reviews'
import { basesFor, recordLibrary } from './bases'
import { Holders } from './holders'
import { tableOf } from './table'

export function libraryHandlers(
  context: EngineContext,
  workspace: Workspace,
  history: History,
  reviews: Reviews,
): Handlers<keyof typeof libraryCalls> {
  const holders = new Holders(workspace)

  async function open(machine: Machine): Promise<Library> {
    await workspace.ready
    if (context.library === undefined) throw new InputError('Choose a folder for your library first.')
    const library = readLibrary(machine, context.library)
    const isNews = await recordLibrary(history, library).catch((error: Error) =>
      context.tell(`The library’s changes are not being recorded. ${error.message}`),
    )
    if (isNews) context.emit({ name: 'history.changed', payload: null })
    return library
  }

  /** With the bases of its section, which the history of any copy may hold. */
  async function openCopy(at: CopyAt): Promise<{ library: Library; copy: Copy; bases: Bases }> {
    const machine = context.freshMachine()
    const library = await open(machine)
    const copy = await holders.copyAt(machine, at)
    const others = (await holders.copies(machine)).filter(isOf(at.section))
    return { library, copy, bases: await basesFor(machine, history, library, [copy, ...others]) }
  }

  async function planUpdate(
    isChosen: (copy: Copy) => boolean,
    caller: Caller,
    personal?: { others: [] },
  ): Promise<Review> {
    const machine = context.freshMachine()
    const library = await open(machine)
    const all = await holders.everyCopy(machine, caller)
    const request = {
      folder: library.folder,
      agents: context.agents,
      bases: await basesFor(machine, history, library, all),
    }
    return reviews.plan({ kind: 'sync', ...request, copies: all.filter(isChosen), personal }, caller)
  }

  async function planRemove(chosen: CopyAt[], keepsText: boolean, caller: Caller): Promise<Review> {
    const machine = context.freshMachine()
    const copies: Copy[] = []
    for (const at of new Map(chosen.map((each) => [`${each.path}\0${sectionKey(each.section)}`, each])).values())
      copies.push(await holders.copyAt(machine, at))
    return reviews.plan({ kind: 'remove-sections', copies, keepsText }, caller)
  }

  return {
    async 'library.table'() {
      const machine = context.watchedMachine()
      const library = await open(machine).catch((error: unknown) => {
        if (error instanceof InputError) return error
        throw error
      })
      const pending = workspace.projects.filter((each) => !workspace.indexer.inspectionOf(each.path)).length
      if (library instanceof InputError) {
        const problem = context.library && library.message
        return { folder: context.library, problem, sections: [], orphans: [], notes: [], projects: [], pending }
      }
      const projects = workspace.projects.filter((each) => workspace.indexer.inspectionOf(each.path)?.state === 'ready')
      const copies = await holders.copies(machine)
      const rows = sectionRows(library, copies, await basesFor(machine, history, library, copies))
      return {
        ...tableOf(
          library,
          projects,
          rows.filter(({ project }) => project !== undefined),
        ),
        pending,
      }
    },

    async 'library.personal'() {
      const machine = context.watchedMachine()
      const library = await open(machine)
      const copies = await holders.personalCopies(machine)
      const rows = sectionRows(library, copies, await basesFor(machine, history, library, copies))
      return { copies: rows, agents: personalReach(machine, library, context.agents) }
    },

    async 'library.readers'({ path: file, text }) {
      const machine = context.watchedMachine()
      const files = new Files(machine.disk, path)
      if (!isLibraryFile(files, context.library, file)) return null
      const saved = await open(machine)
      const library = readLibrary(withWrites(machine, [editOf(workspace, machine, file, text)]), saved.folder)
      const section = library.sections.find((each) => path.basename(each.path) === path.basename(file))
      if (!section) return null
      const copies = (await holders.copies(machine)).filter(isOf(section.name))
      // Personal rules with their imports written out are in no version of the library's file.
      const today = Object.fromEntries(saved.sections.flatMap((each) => basesIn(each.text ?? '')))
      const bases = await basesFor(machine, history, library, copies)
      const rows = sectionRows(library, copies, { ...bases, texts: { ...bases.texts, ...today } })
      const agentsOf = ({ project = PERSONAL, path: real }: CopyAt): string[] =>
        context.agents.filter((agent) => workspace.indexer.inspectionOf(project)?.readers.get(real)?.[agent])
      return {
        section: section.name,
        problem: section.problem,
        copies: rows.map((row) => ({ ...row, agents: agentsOf(row) })),
      }
    },

    async 'library.conflict'(at) {
      const { library, copy, bases } = await openCopy(at)
      return conflictOf(library, copy, bases)
    },

    async 'library.nearCopies'(_, caller) {
      await workspace.ready
      return (await context.run('nearCopies', holders.ofProjects(), caller)).result
    },

    async 'library.planNew'({ name, text }, caller) {
      const { folder } = await open(context.freshMachine())
      return reviews.plan({ kind: 'new-section', folder, name, source: text, copies: [] }, caller)
    },

    async 'library.planShare'({ name, source, copies }, caller) {
      const machine = context.freshMachine()
      const { folder } = await open(machine)
      holders.holding(machine, source)
      const chosen = copies.map((copy) => ({ ...copy, isReadOnly: holders.holding(machine, copy).isReadOnly }))
      return reviews.plan({ kind: 'new-section', folder, name, source, copies: chosen }, caller)
    },

    async 'library.planAdd'({ section, projects }, caller) {
      const { folder } = await open(context.freshMachine())
      const targets = [...new Set(projects)]
        .filter((project) => project !== PERSONAL)
        .map((project) => ({ target: workspace.indexer.targetOf(project), isReadOnly: holders.isReadOnly(project) }))
      return reviews.plan(
        { kind: 'sync', folder, agents: context.agents, copies: [], bases: {}, add: { section, targets } },
        caller,
      )
    },

    'library.planUpdate'({ section, projects }, caller) {
      const chosen = projects && new Set(projects)
      const isChosen = (copy: Copy): boolean =>
        copy.project !== undefined &&
        (chosen?.has(copy.project) ?? true) &&
        (section === undefined || isOf(section)(copy))
      return planUpdate(isChosen, caller)
    },
    'library.planPersonal': (_, caller) => planUpdate(({ project }) => project === undefined, caller, { others: [] }),

    async 'library.planResolve'({ text, stamp, ...at }, caller) {
      const machine = context.freshMachine()
      const { folder } = await open(machine)
      return reviews.plan(
        { kind: 'resolve-section', folder, copy: await holders.copyAt(machine, at), text, stamp },
        caller,
      )
    },

    async 'library.planSendBack'(at, caller) {
      const { library, copy, bases } = await openCopy(at)
      return reviews.plan({ kind: 'send-section-back', folder: library.folder, copy, bases }, caller)
    },

    'library.planRemove': ({ copies }, caller) => planRemove(copies, false, caller),
    'library.planDetach': ({ copies }, caller) => planRemove(copies, true, caller),

    async 'changes.toCommit'({ id, more = [] }) {
      await history.historyStore.ready()
      const written: string[] = []
      for (const each of [id, ...more]) {
        const entry = await findEntry(history.historyStore, each)
        if (!entry) throw new InputError(`History has no change ${code(each)}.`)
        if (!entry.isUndone) written.push(...entry.data.versions.map((version) => version.path))
      }
      return toCommit(context.freshMachine(), written)
    },
  }
}

const isOf =
  (name: string) =>
  (copy: Copy): boolean =>
    sectionKey(copy.section) === sectionKey(name)
