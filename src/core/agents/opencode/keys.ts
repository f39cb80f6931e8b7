import type { EntryCheck, Keys } from '../../agent-kit/keys'
import { mayBeElsewhere, missingEntry } from '../../agent-kit/missing-entry'
import { Run } from '../../agent-kit/run'
import { CONFIG_NAMES } from './config'
import { GlobSearch } from './glob-search'
import { walk, withHome } from './places'

const instructions: EntryCheck = (entry, place) => {
  const { run, folder, isPersonal } = place
  const { path } = run
  const written = withHome(run, entry)
  if (/^https?:\/\/|\{(env|file):/.test(entry)) return undefined
  if (path.isAbsolute(written) && path.dirname(written).includes('*'))
    return 'matches nothing, because only the last part of such a path may be a pattern. Give each folder an entry.'
  if (mayBeElsewhere(place, path.resolve(run.realCwd, written.replace(/\*+/g, 'x')))) return undefined

  // A run of its own, whose warnings tell that a search was given up.
  const probe = new Run(run.place, run.agentName)
  const search = new GlobSearch(probe)
  const finds = (from: string, pattern: string): boolean =>
    search.find(from, pattern, true).length > 0 || probe.caveats.length > 0
  if (path.isAbsolute(written))
    return finds(path.dirname(written), path.basename(written))
      ? undefined
      : 'matches no file. Correct it, or take it out.'

  const pattern = written.replaceAll(path.sep, '/')
  const isBeside = !walk(run).includes(folder) && finds(folder, pattern)
  // A personal entry may be meant for the files of any project.
  if (isPersonal ? !isBeside : walk(run).some((from) => finds(from, pattern))) return undefined
  if (isBeside)
    return `is looked for from the working folder, never from the settings file. Write the path ${isPersonal ? 'in full, or from `~/`' : 'from the top of the project'}.`
  // It may be meant for a start in a subfolder.
  if (pattern.startsWith('..') || finds(run.realCwd, `**/${pattern.replace(/^\.\//, '')}`)) return undefined
  return 'matches no file. Correct it, or take it out.'
}

export const KEYS: Keys = {
  settings: {
    files: ['config.json', ...CONFIG_NAMES],
    reads: ['instructions', 'skills.paths', 'permission.skill'],
    entries: {
      instructions,
      'skills.paths': (written, place) =>
        /\{(env|file):/.test(written)
          ? undefined
          : missingEntry(place, withHome(place.run, written), place.isPersonal ? undefined : place.run.realCwd),
    },
  },
}
