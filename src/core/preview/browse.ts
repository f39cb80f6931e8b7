import { isWithin } from '../disk/paths'
import { Place, type Machine } from '../disk/place'
import { resolveTyped } from '../disk/typed-path'
import { guidanceInProject } from './nearby'

const MAX_ENTRIES = 500
const byName = new Intl.Collator(undefined, { numeric: true })

function list(place: Place, wanted: (name: string) => boolean): FolderEntry[] {
  const { files, path, cwd } = place
  return files
    .sortedEntries(cwd)
    .filter(({ name }) => name !== '.git' && wanted(name))
    .map(({ name, kind }) => {
      const at = path.join(cwd, name)
      return { name, path: at, isFolder: kind === 'folder' || (kind === 'link' && files.isFolder(at)) }
    })
    .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || byName.compare(a.name, b.name))
}

/** A folder's subfolders, less hidden ones, each marked if it leads to guidance. */
export function childFolders(machine: Machine, folder: string): FolderEntry[] {
  const place = new Place(machine, folder)
  const { path } = place
  // A search of all of home makes macOS ask for access to Documents, Photos and more.
  const isPrivate = machine.platform === 'darwin' && isWithin(path, place.project, place.canonical(machine.home))
  const holders = (isPrivate ? [] : guidanceInProject(place)).map((file) => path.dirname(file))
  return list(place, (name) => !name.startsWith('.'))
    .filter(({ isFolder }) => isFolder)
    .slice(0, MAX_ENTRIES)
    .map((entry) => {
      const real = place.canonical(entry.path)
      const below = holders.filter((holder) => isWithin(path, real, holder))
      return { ...entry, guidance: below.includes(real) ? 'here' : below.length > 0 ? 'below' : undefined }
    })
}

/** The entries that a half-typed path could go on to name. */
export function completePath(
  machine: Machine,
  { typed, base, withFiles }: { typed: string; base?: string; withFiles: boolean },
): FolderEntry[] {
  const start =
    typed === '~' ? '' : (new RegExp(machine.platform === 'win32' ? '[^\\\\/]*$' : '[^/]*$').exec(typed)?.[0] ?? '')
  const folder = resolveTyped(machine, base ?? machine.home, typed.slice(0, typed.length - start.length).trimStart())
  const matches = (name: string): boolean =>
    name.toLowerCase().startsWith(start.toLowerCase()) && (start !== '' || !name.startsWith('.'))
  return list(new Place(machine, folder), matches)
    .filter(({ isFolder }) => isFolder || withFiles)
    .slice(0, MAX_ENTRIES)
}

export interface FolderEntry {
  name: string
  path: string
  isFolder: boolean
  /** Whether guidance files lie in this folder itself, or only further down. */
  guidance?: 'here' | 'below'
}
