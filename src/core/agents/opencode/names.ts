import type { Run } from '../../agent-kit/run'
import { claudeFilesOff, NAMES } from './places'

export function namesOf(run: Run): string[] {
  return claudeFilesOff(run) ? NAMES.filter((name) => name !== 'CLAUDE.md') : NAMES
}

/**
 * Of several choices, each a list of paths, the first in which any exists: as an empty file or a folder too.
 * Gives those of its paths, and notes why each other file is left out. `rule` says why they are hidden.
 */
export function firstThatExists(run: Run, choices: readonly string[][], rule: string): string[] {
  const { files, path } = run
  const off = claudeFilesOff(run)
  let winners: string[] = []
  for (const paths of choices) {
    const present = paths.filter((at) => files.isPresent(at))
    const [first] = winners
    for (const at of present) {
      const twin = winners.find((winner) => files.realPath(winner) === files.realPath(at))
      if (off && path.basename(at) === 'CLAUDE.md') run.skip(at, off)
      else if (!files.exists(at)) run.read(at)
      else if (twin) run.duplicate(at, twin)
      else if (first) run.hidden(at, winners.find((winner) => path.dirname(winner) === path.dirname(at)) ?? first, rule)
    }
    if (!first) winners = present.filter((at) => files.exists(at) && !(off && path.basename(at) === 'CLAUDE.md'))
  }
  return winners
}
