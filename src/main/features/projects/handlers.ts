import path from 'node:path'
import {
  findRepositories,
  InputError,
  isWithin,
  looksFull,
  nowhere,
  openPlace,
  personalLocations,
  readTypedPath,
  resolveTyped,
  selectAgents,
  slashRelative,
  spelledPath,
  type FindProgress,
  type Machine,
} from '../../../core'
import type { Handlers } from '../../../shared/api'
import type { projectCalls } from '../../../shared/calls/projects'
import { NO_CALLER } from '../../platform/caller'
import { freshFiles } from '../../platform/entries'
import { inSlices } from '../../platform/in-slices'
import { nodeDisk } from '../../platform/node-disk'
import type { EngineContext } from '../context'
import { search } from './search'
import type { Workspace } from './workspace'

const PROGRESS_MILLISECONDS = 100

export function projectHandlers(context: EngineContext, workspace: Workspace): Handlers<keyof typeof projectCalls> {
  const { registry, indexer } = workspace
  const now = (): Machine => ({ ...context.host, disk: nodeDisk })
  const realFolder = (typed: string): string => openPlace(now(), readTypedPath(now(), context.host.home, typed)).realCwd
  const searches = new Set<AbortController>()

  return {
    'projects.dashboard': () => workspace.dashboard(),
    'projects.markSeen': () => workspace.markSeen(),
    async 'projects.add'({ folders }) {
      const real = folders.map(realFolder)
      await registry.add(real)
      await workspace.reload()
      return real
    },
    'projects.remove': ({ project }) => registry.remove([project]).then(() => workspace.reload()),
    async 'projects.update'({ project, movedTo, exclude, ...flags }) {
      const moved = movedTo === undefined ? {} : { path: realFolder(movedTo) }
      const kept = (await registry.list()).find((each) => each.path === project)?.exclude ?? []
      const excluded = exclude && { exclude: [...new Set(exclude.map((typed) => below(now(), project, typed, kept)))] }
      await registry.update(project, { ...flags, ...moved, ...excluded })
      await workspace.reload()
    },

    async 'projects.find'({ folder, search: id, isUsualOnly }, caller) {
      const progress: FindProgress = { repositories: [], foldersSeen: 0 }
      const task = findRepositories(nodeDisk, path, realFolder(folder), progress, isUsualOnly)
      const controller = new AbortController()
      const { signal } = controller
      searches.add(controller)
      if (caller.signal.aborted) controller.abort()
      caller.signal.addEventListener('abort', () => controller.abort())
      const timer = setInterval(() => {
        const payload = { search: id, folders: progress.foldersSeen, repositories: progress.repositories.length }
        context.emit({ name: 'projects.finding', payload })
      }, PROGRESS_MILLISECONDS)
      await inSlices(task, { ...NO_CALLER, signal }).catch(() => undefined)
      clearInterval(timer)
      searches.delete(controller)
      return { repositories: progress.repositories.sort(), wasCancelled: signal.aborted }
    },
    'projects.cancelFind': () => searches.forEach((controller) => controller.abort()),

    async 'projects.detail'({ project, agents }, caller) {
      await workspace.ready
      const { result, dependencies } = await context.run(
        'projectDetail',
        { ...indexer.targetOf(project), agents },
        caller,
      )
      void context.live.adopt(JSON.stringify([project, agents]), dependencies)
      return result
    },

    'projects.files': ({ projects }) =>
      Object.fromEntries(
        projects.flatMap((project) => {
          const inspection = indexer.inspectionOf(project)
          if (!inspection) return []
          return [[project, [...new Set([...inspection.files, ...inspection.otherFiles].map((file) => file.path))]]]
        }),
      ),

    async 'projects.changes'({ project, base }, caller) {
      await workspace.ready
      const { project: known, agents } = indexer.targetOf(project)
      // Without its crawl, which is true of one side only.
      const target = { project: { path: project, exclude: known?.exclude }, agents }
      const request = { ...target, folder: project, base, dismissed: workspace.findings.dismissedIn(project) }
      return (await context.run('projectChanges', request, caller)).result
    },

    'personal.locations': ({ agents }) => personalLocations(nowhere(context.watchedMachine()), selectAgents(agents)),

    async 'search.all'({ query, limit }) {
      await workspace.ready
      const start = looksFull(query) ? resolveTyped(context.host, context.host.home, query.trim()) : undefined
      return {
        ...search(indexer.inspections(), { query, limit, start, home: context.host.home }),
        ...indexer.unindexed(),
      }
    },
  }
}

/** The folder's path from the project. One that is `kept` from before may have gone, and does not stop other changes. */
function below(machine: Machine, project: string, typed: string, kept: readonly string[]): string {
  const files = freshFiles()
  try {
    const top = spelledPath(files, project)
    const folder = spelledPath(files, readTypedPath(machine, project, typed))
    if (folder === top || !isWithin(path, top, folder)) throw new InputError(`${typed} is not inside the project.`)
    return slashRelative(path, top, openPlace(machine, folder).cwd)
  } catch (error) {
    if (kept.includes(typed)) return typed
    throw error
  }
}
