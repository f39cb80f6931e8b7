import path from 'node:path'
import {
  AgentInProject,
  findRepositories,
  folderDetail,
  InputError,
  isWithin,
  nowhere,
  openPlace,
  personalLocations,
  Place,
  resolveTyped,
  selectAgents,
  slashRelative,
  type FindProgress,
} from '../../../core'
import type { Handlers } from '../../../shared/api'
import type { projectCalls } from '../../../shared/calls/projects'
import { inSlices } from '../../platform/in-slices'
import { nodeDisk } from '../../platform/node-disk'
import type { EngineContext } from '../context'
import { search } from './search'
import type { Workspace } from './workspace'

const MAX_FOLDERS_SHOWN = 300
const PROGRESS_MILLISECONDS = 100

export function projectHandlers(context: EngineContext, workspace: Workspace): Handlers<keyof typeof projectCalls> {
  const { registry, indexer } = workspace
  const realFolder = (typed: string): string =>
    openPlace({ ...context.host, disk: nodeDisk }, resolveTyped(context.host, context.host.home, typed)).realCwd
  let finding: AbortController | undefined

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
      const excluded = exclude && { exclude: [...new Set(exclude.map((typed) => below(project, typed)))] }
      await registry.update(project, { ...flags, ...moved, ...excluded })
      await workspace.reload()
    },

    async 'projects.find'({ folder }) {
      finding?.abort()
      const { signal } = (finding = new AbortController())
      const progress: FindProgress = { repositories: [], foldersSeen: 0 }
      const work = findRepositories(nodeDisk, path, realFolder(folder), progress)
      const timer = setInterval(() => {
        const payload = { folders: progress.foldersSeen, repositories: progress.repositories.length }
        context.emit({ name: 'projects.finding', payload })
      }, PROGRESS_MILLISECONDS)
      await inSlices(work, signal).catch(() => undefined)
      clearInterval(timer)
      return { repositories: progress.repositories.sort(), wasCancelled: signal.aborted }
    },
    'projects.cancelFind': () => finding?.abort(),

    async 'projects.detail'({ project, agents }) {
      await workspace.ready
      const index = await indexer.require(project)
      if (!index) throw new InputError(`${project} is not one of your projects.`)
      const countTokens = await context.tokenCounter()
      return context.watching(['detail', project], (machine) => {
        const top = new Place(machine, project)
        const inProjects = selectAgents(agents).map((agent) => new AgentInProject(agent, top))
        // Those of imports, and of skills that no agent looks for, are listed under the top.
        const homeOf = (folder: string): string => (index.folders.includes(folder) ? folder : project)
        const folders = index.folders.slice(0, MAX_FOLDERS_SHOWN).map((folder) => {
          const files = index.files
            .filter((file) => homeOf(file.folder) === folder)
            .map((file) => ({ ...file, text: undefined }))
          return folderDetail(inProjects, folder, files, countTokens)
        })
        return { folders, omitted: index.folders.length - folders.length }
      })
    },
    'personal.locations': ({ agents }) =>
      context.watching(['personal'], (machine) => personalLocations(nowhere(machine), selectAgents(agents))),
    'search.all': ({ query, limit }) => search(indexer.inspections(), query, limit),
  }
}

function below(project: string, typed: string): string {
  const folder = path.resolve(project, typed)
  if (folder === project || !isWithin(path, project, folder))
    throw new InputError(`${typed} is not inside the project.`)
  return slashRelative(path, project, folder)
}
