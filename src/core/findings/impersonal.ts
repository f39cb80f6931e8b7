import { PLAIN_NAME, toolFolders } from '../agents/names'
import { Failure, type Disk } from '../disk/disk'
import { ancestors, isWithin } from '../disk/paths'
import { pathOf, type Machine } from '../disk/place'

const SYSTEM_FOLDERS = ['/etc', '/Library']

/** The machine as anyone would have it: no variables, no personal or system files, and no guidance above the project. */
export function impersonal(machine: Machine, top: string): Machine {
  const { disk, home } = machine
  const path = pathOf(machine)
  const above = new Set(ancestors(path, top).slice(1))
  function isHidden(at: string): boolean {
    if (isWithin(path, top, at) || above.has(at)) return false
    const [folder, name] = [path.dirname(at), path.basename(at)]
    if (folder === home && name.startsWith('.')) return true
    return SYSTEM_FOLDERS.includes(at) || (above.has(folder) && (PLAIN_NAME.test(name) || toolFolders.has(name)))
  }
  const masked: Disk = {
    stat: (at) => (isHidden(at) ? new Failure('missing') : disk.stat(at)),
    entries: (folder) => disk.entries(folder),
    scan: (folder) => disk.scan(folder),
    bytes: (file) => disk.bytes(file),
    search: (root, search) => disk.search(root, search),
  }
  return { ...machine, env: {}, disk: masked }
}
