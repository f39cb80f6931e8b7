import type { PlatformPath } from 'node:path'

/** The folder and each one above it, nearest first. */
export function ancestors(path: PlatformPath, folder: string): string[] {
  const folders = [folder]
  for (let above = path.dirname(folder); above !== folders.at(-1); above = path.dirname(above)) folders.push(above)
  return folders
}

/** Each folder from `top` down to `bottom`, both included; none if `bottom` is not inside `top`. */
export function chain(path: PlatformPath, top: string, bottom: string): string[] {
  return ancestors(path, bottom)
    .filter((folder) => isWithin(path, top, folder))
    .reverse()
}

/** Whether `at` is `folder` or lies below it. Both must be absolute and normalised. */
export function isWithin(path: PlatformPath, folder: string, at: string): boolean {
  const { sep } = path
  const outer = sep === '\\' ? folder.toLowerCase() : folder
  const inner = sep === '\\' ? at.toLowerCase() : at
  const endsAtName = inner.length === outer.length || inner[outer.length] === sep || outer.endsWith(sep)
  return endsAtName && inner.startsWith(outer)
}

/** The relative path with `/` between its parts on every system. */
export function slashRelative(path: PlatformPath, from: string, to: string): string {
  return path.relative(from, to).replaceAll(path.sep, '/')
}

/** Turns a leading `~` into the home folder. */
export function expandHome(path: PlatformPath, home: string, typed: string): string {
  const startsAtHome = typed === '~' || typed.startsWith('~/') || typed.startsWith(`~${path.sep}`)
  return startsAtHome ? path.join(home, typed.slice(1)) : typed
}

/** Writes the home folder as `~`. */
export function abbreviateHome(path: PlatformPath, home: string, at: string): string {
  return isWithin(path, home, at) ? path.join('~', path.relative(home, at)) : at
}

/** On Windows, even a look at `//host/share` makes a connection. */
export const isOnNetwork = (written: string): boolean => /^[\\/]{2}/.test(written)
