// The auto memory of other folders. A slug does not say where its hyphens come from, so the disk has to.
import type { Memory } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import { Failure } from '../../disk/disk'
import { memoryFile, slugOf } from './memory'
import { settingsOf } from './settings'

export function otherMemories(run: Run): Memory[] {
  const { path, files } = run
  const { config, main } = settingsOf(run).places
  const [projects, own] = [path.join(config, 'projects'), memoryFile(run)]
  return files.sortedEntries(projects).flatMap(({ name: slug }): Memory | Memory[] => {
    const index = path.join(projects, slug, 'memory', 'MEMORY.md')
    // A folder that `CLAUDE_CODE_PROJECT_DIR_NAME` names stands for no path.
    if (index === own || !/^([A-Za-z]-)?-/.test(slug) || !files.isFile(index)) return []
    const root = slug.startsWith('-') ? path.sep : `${slug[0]}:${path.sep}`
    const { known, rest } = resolved(run, root, slug.slice(root.length))
    const hasName = `-${rest}`.endsWith(`-${slugOf(path.basename(main))}`)
    // The rest of a hidden folder, such as a worktree that is gone, starts with a hyphen.
    const isBeside = known === path.dirname(main) && !rest.startsWith('-') && !rest.includes('--')
    const likeness = hasName ? 'name' : isBeside ? 'beside' : undefined
    return {
      path: index,
      folder: path.join(known, rest),
      isSpellingUnsure: rest.includes('-'),
      isOrphan: rest !== '',
      likeness,
    }
  })
}

/** The deepest folder that the slug begins with, and what is left of the slug. */
function resolved(run: Run, known: string, rest: string): { known: string; rest: string } {
  const entries = rest === '' ? [] : run.files.entries(known)
  // What lies in a folder that cannot be listed may well be there.
  if (entries instanceof Failure) return { known: run.path.join(known, rest), rest: '' }
  let best = { known, rest }
  for (const { name, kind } of entries) {
    const folder = run.path.join(known, name)
    if (kind === 'file' || !`${rest}-`.startsWith(`${slugOf(name)}-`) || !run.files.isFolder(folder)) continue
    const deeper = resolved(run, folder, rest.slice(name.length + 1))
    if (deeper.rest.length < best.rest.length) best = deeper
  }
  return best
}
