import { code } from '../text/words'
import type { Run } from './run'

const MAX_PATHS = 500

/** Each part of a path costs a look-up, and no real path comes near this. */
export function isOverlong(path: string): boolean {
  return path.length > 1024 || path.split(/[\\/]/).length > 64
}

/** The paths of a setting, each once, as far as Foreword follows them. */
export function pathsToFollow(run: Run, setting: string, paths: readonly string[]): string[] {
  const all = [...new Set(paths)]
  const kept = all.slice(0, MAX_PATHS).filter((path) => !isOverlong(path))
  if (kept.length < all.length) {
    run.warn(
      `Foreword left out some of ${code(setting)}. It follows ${MAX_PATHS} entries, each of up to 1,024 characters and 64 parts.`,
    )
  }
  return kept
}
