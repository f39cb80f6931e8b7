// Node's path functions go through a path letter by letter, and an audit calls them a million times. Nearly all of
// those paths are normal already, which one regular expression can tell.
import { posix, type PlatformPath } from 'node:path'

/** An empty, `.` or `..` part anywhere but before a leading slash. */
const NOT_NORMAL = /(?:^\.\.?|\/\.{0,2})(?:\/|$)|^$/

const isNormalAbsolute = (at: string): boolean => at.startsWith('/') && !NOT_NORMAL.test(at)

/** Gives the same answers as `path.posix`. */
export const quickPosix: PlatformPath = {
  ...posix,
  join(...parts) {
    const joined = parts.join('/')
    return parts[0] === '' || NOT_NORMAL.test(joined) ? posix.join(...parts) : joined
  },
  resolve(...parts) {
    const joined = parts.join('/')
    return parts[0] !== '' && isNormalAbsolute(joined) ? joined : posix.resolve(...parts)
  },
  relative(from, to) {
    const isBelow = to[from.length] === '/' && to.startsWith(from) && from !== '' && isNormalAbsolute(to)
    return isBelow ? to.slice(from.length + 1) : posix.relative(from, to)
  },
}
