// `check` takes files among its folders, as a hook passes them.
import path from 'node:path'
import { ancestors, entryAt, Files, folderGovernedBy, isPersonalPath, isWithin, nowhere, Place } from '../../core'
import { absolute, machine } from './context'
import { printNote } from './output'

interface NamedFile {
  path: string
  /** Its project. A personal file has none. */
  top?: string
}

export interface Named {
  /** As typed. */
  folders: string[]
  files: NamedFile[]
}

/** What is not there counts as a file that was deleted from its repository, unless it looks like a mistyped folder. */
export function foldersAndFiles(typed: readonly string[]): Named {
  const disk = new Files(machine.disk, path)
  const all = typed.map((text) => {
    const at = absolute(text)
    return { text, at, isFolder: disk.isFolder(at), isThere: disk.isPresent(at) }
  })
  const hasFiles = all.some(({ at, isFolder, isThere }) => !isFolder && (isThere || path.basename(at).includes('.')))
  const folders: string[] = []
  const files: NamedFile[] = []
  for (const { text, at, isFolder, isThere } of all) {
    const repository = isFolder ? undefined : repositoryOf(disk, at)
    if (isFolder || !(isThere || (hasFiles && repository))) folders.push(text)
    else files.push(namedFile(disk, entryAt(disk, at), repository))
    if (!isThere && folders.at(-1) !== text) printNote(`${text} is not there, and counts as deleted.`)
  }
  return { folders, files }
}

function repositoryOf(disk: Files, at: string): string | undefined {
  const holder = ancestors(path, path.dirname(at)).find((folder) => disk.isFolder(folder))
  const top = holder && new Place(machine, holder, disk).repository?.top
  // A repository of dotfiles holds the whole home folder, and says nothing of the projects in it.
  return top && !isWithin(path, top, machine.home) ? top : undefined
}

function namedFile(disk: Files, at: string, repository: string | undefined): NamedFile {
  if (repository) return { path: at, top: repository }
  if (isPersonalPath(nowhere(machine), at)) return { path: at }
  const here = process.cwd()
  const isHere = isWithin(path, here, at) && !isWithin(path, here, machine.home)
  return { path: at, top: isHere ? here : folderGovernedBy(disk, path.parse(at).root, at) }
}
