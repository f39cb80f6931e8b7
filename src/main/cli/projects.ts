import path from 'node:path'
import {
  abbreviateHome,
  count,
  Files,
  findRepositories,
  InputError,
  isGuidance,
  listProject,
  runTask,
  type IndexedFile,
} from '../../core'
import { nodeDisk } from '../platform/node-disk'
import { absolute, machine, placeAt } from './context'
import { printJson, printLines, table } from './output'
import { projectStore } from './stored'

interface Options {
  json?: boolean
  dryRun?: boolean
}

const shown = (folder: string): string => abbreviateHome(path, machine.home, folder)

export async function add(typed: string[], { find, json, dryRun }: Options & { find?: boolean }): Promise<void> {
  const given = typed.map((folder) => placeAt(folder).realCwd)
  const folders = find ? given.flatMap((folder) => runTask(findRepositories(nodeDisk, path, folder))) : given
  const known = new Set(dryRun ? (await projectStore.list()).map((project) => project.path) : [])
  const added = new Set(dryRun ? folders.filter((folder) => !known.has(folder)) : await projectStore.add(folders))
  const verb = dryRun ? 'Would add' : 'Added'
  // A folder that is given twice is added the first time.
  const rows = folders.map((folder) => ({ path: folder, added: added.delete(folder) }))
  if (json) printJson(rows)
  else if (folders.length === 0) printLines(['No repositories were found.'])
  else printLines(rows.map((row) => `${row.added ? verb : 'Already there:'} ${shown(row.path)}`))
}

export async function remove(typed: string[], { json, dryRun }: Options): Promise<void> {
  const known = new Set((await projectStore.list()).map((project) => project.path))
  const files = new Files(machine.disk, path)
  // The folder may be gone, and may have been added by way of a link.
  const folders = typed.map(absolute).map((at) => (known.has(at) ? at : files.realPathSoFar(at)))
  const unknown = folders.find((folder) => !known.has(folder))
  if (unknown) throw new InputError(`${unknown} is not one of your projects.`)
  if (!dryRun) await projectStore.remove(folders)
  if (json) printJson(folders.map((folder) => ({ path: folder })))
  else
    printLines(
      folders.map((folder) => `${dryRun ? 'Would remove' : 'Removed'} ${shown(folder)}. Its files are untouched.`),
    )
}

export async function projects({ json }: { json?: boolean }): Promise<void> {
  const all = (await projectStore.list()).map((project) => ({ ...project, ...runTask(listProject(machine, project)) }))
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
