// The files as history has them for the time of a run.
import { ABSENT, type Contents, type Write } from '../disk/contents'

/** `time` is when history noticed it, which may be long after it was written. */
export interface PastVersion {
  id: string
  time: number
  contents: Contents
}

/** By path, the oldest version first. */
export type Past = Map<string, PastVersion[]>

/** What to take from history: these files, and those under the `folders` that are gone, back to a time. */
export interface PastWanted {
  files: string[]
  folders: string[]
  since: number
}

export interface Guess {
  /** Equal for equal writes. */
  key: string
  writes: Pick<Write, 'path' | 'after'>[]
}

const lastBy = (versions: readonly PastVersion[], time: number): PastVersion | undefined =>
  versions.findLast((version) => version.time <= time)

/**
 * How these files may have been at that time: as last noticed before it, or as first noticed after it. Neither is
 * certain, so a guess can confirm a run and never refute one.
 */
export function guessesAt(past: Past, paths: readonly string[], time: number): Guess[] {
  const known = paths.filter((path) => past.has(path))
  const before = (versions: PastVersion[]): PastVersion | undefined => lastBy(versions, time)
  const after = (versions: PastVersion[]): PastVersion | undefined => versions.find((each) => each.time > time)
  const picks: (typeof before)[] = [
    before,
    (versions) => before(versions) ?? after(versions),
    (versions) => after(versions) ?? before(versions),
  ]
  return (known.length > 0 ? picks : []).map((pick) => {
    const chosen = known.map((path) => ({ path, version: pick(past.get(path) ?? []) }))
    return {
      key: chosen.map(({ path, version }) => `${path} ${version?.id}`).join('\n'),
      writes: chosen.map(({ path, version }) => ({ path, after: version?.contents ?? ABSENT })),
    }
  })
}

/** Whether history had not yet seen the file go at that time. */
export function mayHaveBeenThere(versions: readonly PastVersion[], time: number): boolean {
  return [lastBy(versions, time), ...versions.filter((each) => each.time > time)].some(
    (version) => version && version.contents.kind !== 'absent',
  )
}
