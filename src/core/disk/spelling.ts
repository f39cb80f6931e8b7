// Most disks of macOS and Windows, and some of Linux, find one entry under several spellings.
import type { PlatformPath } from 'node:path'
import { Failure, type Disk } from './disk'
import type { Files } from './files'
import { ancestors } from './paths'

/** Equal for names that differ only in letter case, or in how their accents are encoded. */
export function folded(name: string): string {
  return name.toLowerCase().normalize()
}

/** The name in another letter case. One with no letter from A to Z stays as it is. */
export function inOtherCase(name: string): string {
  return name.replace(/[a-z]/i, (letter) => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase()))
}

/** The path with each name that exists spelled as the disk has it. Its links stay. */
export function spelledPath(files: Files, at: string): string {
  const { path } = files
  const folder = path.dirname(at)
  if (folder === at) return files.realPath(at) ?? at
  const stat = files.ownStat(at)
  const name = stat instanceof Failure ? undefined : stat.name
  const above = files.realPath(folder) === folder ? folder : spelledPath(files, folder)
  return name === undefined && above === folder ? at : path.join(above, name ?? path.basename(at))
}

/** Whether names in this real folder ignore letter case. One that is missing or empty is like the folder above it. */
export function ignoresCase(disk: Disk, path: PlatformPath, folder: string): boolean {
  for (const each of ancestors(path, folder)) {
    const entries = disk.entries(each)
    const entry = entries instanceof Failure ? undefined : entries.find(({ name }) => inOtherCase(name) !== name)
    if (!entry) continue
    const stat = disk.stat(path.join(each, inOtherCase(entry.name)))
    return !(stat instanceof Failure) && stat.name === entry.name
  }
  return false
}
