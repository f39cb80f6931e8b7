import path from 'node:path'
import { Files } from '../../core/disk/files'
import { abbreviateHome } from '../../core/disk/paths'
import { finish } from '../../core/pausable'
import { crawl } from '../../core/projects/crawl'
import { findRepositories } from '../../core/projects/find'
import { indexProject, isGuidance } from '../../core/projects/project-index'
import type { IndexedFile, Project, ProjectIndex } from '../../core/projects/types'
import { count } from '../../core/text/words'
import { quickListing } from '../engine/node-disk'
import { Registry } from '../projects/registry'
import { dataFolder } from '../storage/data-folder'
import { absolute, machine, placeAt } from './context'
import { printJson, printLines, printNote, table } from './output'

export const registry = new Registry(dataFolder(), printNote)
const shown = (folder: string): string => abbreviateHome(path, machine.home, folder)

export function indexAfresh(project: Pick<Project, 'path' | 'exclude'>): ProjectIndex {
  return indexProject(new Files(machine.disk, path), project.path, finish(crawl(quickListing, path, project)))
}

export async function add(typed: string[], { find, json }: { find?: boolean; json?: boolean }): Promise<void> {
  const given = typed.map((folder) => placeAt(folder).realCwd)
  const folders = find ? given.flatMap((folder) => finish(findRepositories(quickListing, path, folder))) : given
  const added = new Set(await registry.add(folders))
  if (json) printJson(folders.map((folder) => ({ path: folder, added: added.has(folder) })))
  else if (folders.length === 0) printLines(['No repositories were found.'])
  else printLines(folders.map((folder) => `${added.has(folder) ? 'Added' : 'Already there:'} ${shown(folder)}`))
}

export async function remove(typed: string[], { json }: { json?: boolean }): Promise<void> {
  const known = new Set((await registry.list()).map((project) => project.path))
  const files = new Files(machine.disk, path)
  // The folder may be gone, and may have been added by way of a link.
  const folders = typed.map(absolute).map((at) => (known.has(at) ? at : files.realPathSoFar(at)))
  await registry.remove(folders)
  if (json) printJson(folders.map((folder) => ({ path: folder })))
  else printLines(folders.map((folder) => `Removed ${shown(folder)}. Its files are untouched.`))
}

export async function projects({ json }: { json?: boolean }): Promise<void> {
  const all = (await registry.list()).map((project) => ({ ...project, ...indexAfresh(project) }))
  if (json) return printJson(all)
  if (all.length === 0) return printLines(['There are no projects yet. Add one with `foreword add DIR`.'])
  printLines(
    table(
      all.map(({ path: folder, state, files, readOnly, worktreeOf, problem }) => [
        shown(folder),
        state === 'ready' ? contents(files) : state,
        [readOnly && 'read-only', worktreeOf && `worktree of ${shown(worktreeOf)}`, problem].filter(Boolean).join('; '),
      ]),
    ),
  )
}

function contents(files: readonly IndexedFile[]): string {
  const skills = files.filter(({ kind }) => kind === 'skill').length
  return `${count(files.filter(isGuidance).length, 'guidance file')}, ${count(skills, 'skill')}`
}
