import { readdirSync, readFileSync } from 'node:fs'

/** When the branches in `reftables/` were switched, in seconds. */
export const SWITCHED_AT = 1_700_000_500

/**
 * The files of a git folder that keeps its refs in reftables, written by git 2.56. Each began with one commit on `main`.
 * `switched` and `sha256` then went to `feature/größe`, as did `committed`, which has 70 later commits and a tag.
 */
export function reftables(name, gitFolder) {
  const folder = new URL(`reftables/${name}/`, import.meta.url)
  const tables = readdirSync(folder).map((file) => [
    `${gitFolder}/reftable/${file}`,
    readFileSync(new URL(file, folder)),
  ])
  return { [`${gitFolder}/HEAD`]: 'ref: refs/heads/.invalid\n', ...Object.fromEntries(tables) }
}
