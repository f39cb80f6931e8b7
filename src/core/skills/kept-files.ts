import { groupBy } from '../base/group-by'
import type { Task } from '../base/task'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { identityOf } from '../preview/arrival'
import { declaresPrograms } from '../projects/program-files'
import type { ProjectIndex } from '../projects/types'
import { NOT_PART } from './bundle'
import { bundleFolder, isAmongSkills } from './bundle-folder'

// Of one skill, history keeps this much. Those nearest its top go first.
const MAX_KEPT = { files: 500, bytes: 10 * 1024 * 1024 }

/** The entries that come with the skills of an index: scripts, references and links. Links are not followed. */
export function* bundledFiles(files: Files, index: ProjectIndex): Task<string[]> {
  const skills = index.files.filter(({ kind, isAside }) => kind === 'skill' && !isAside)
  const entries: string[] = []
  for (const [real, names] of groupBy(skills, identityOf)) {
    const skill = { path: real, paths: names.map(({ path }) => path) }
    const folder = bundleFolder(files, skill)
    // Outside a folder of skills, what lies beside a SKILL.md may be a whole package.
    if (folder && isAmongSkills(files, skill, folder)) entries.push(...keptIn(files, folder))
    yield
  }
  return entries
}

function keptIn(files: Files, folder: string): string[] {
  const kept: string[] = []
  let [bytes, seen] = [0, 0]
  const waiting = [folder]
  for (const holder of waiting) {
    for (const { name, kind } of files.sortedEntries(holder)) {
      // An `.env` holds credentials, and is nobody's guidance.
      if (NOT_PART.includes(name) || /^\.env(\.|$)/.test(name)) continue
      if (++seen > MAX_KEPT.files) return kept
      const at = files.path.join(holder, name)
      if (declaresPrograms(at)) continue
      const stat = kind === 'folder' ? undefined : files.ownStat(at)
      if (!stat) waiting.push(at)
      else if (!(stat instanceof Failure) && bytes + stat.size <= MAX_KEPT.bytes) {
        bytes += stat.size
        kept.push(at)
      }
    }
  }
  return kept
}
