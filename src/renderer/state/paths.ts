// Paths of the machine that Foreword runs on, which need not be the browser's.
import { useApp } from './app'

export function isWithin(folder: string, path: string): boolean {
  const { separator } = useApp.getState()
  return path === folder || path.startsWith(folder.endsWith(separator) ? folder : folder + separator)
}

export function fromHome(path: string): string {
  const { home, separator } = useApp.getState()
  return isWithin(home, path) && !home.endsWith(separator) ? `~${path.slice(home.length)}` : path
}

export function relativeTo(folder: string, path: string): string {
  return path !== folder && isWithin(folder, path) ? path.slice(folder.length).replace(/^[\\/]/, '') : fromHome(path)
}

export function baseName(path: string): string {
  return path.split(useApp.getState().separator).findLast(Boolean) ?? path
}

/** Each folder from the top of the file system down to this one. */
export function foldersDownTo(path: string): string[] {
  const { separator } = useApp.getState()
  const parts = path.split(separator).filter((part, index, all) => part !== '' || index < all.length - 1)
  return parts.map((_, index) => parts.slice(0, index + 1).join(separator) + (index === 0 ? separator : ''))
}
