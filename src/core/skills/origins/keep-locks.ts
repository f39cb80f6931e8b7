// The lock files follow a skill that is deleted, renamed or moved, in the same change.
import { InputError } from '../../base/input-error'
import type { PlanBuilder } from '../../changes/plan'
import type { Machine } from '../../disk/place'
import { nowhere } from '../../projects/personal'
import { code } from '../../text/words'
import type { LocatedSkill } from '../chosen'
import { asHashed, contentHash, treeId } from './folder-hash'
import { entryFor, hashIn, sourceIn, textAt } from './lock-entry'
import { planEntry, type LockEntry } from './lock-file'
import { Locks, type Locked } from './locks'

export type Fate = { verb: 'delete' } | { verb: 'rename'; name: string } | { verb: 'move'; to?: string }

/** Call it when the plan has done that to the skills. */
export function keepLocks(builder: PlanBuilder, original: Machine, skills: readonly LocatedSkill[], fate: Fate): void {
  const [before, after] = [new Locks(original), new Locks(builder.machine)]
  const note = (sentence: string): void => builder.add({ writes: [], notes: [sentence] })
  const set = (project: string | undefined, name: string, entry?: LockEntry): void =>
    builder.add(planEntry(nowhere(builder.machine), project, name, entry))

  for (const skill of skills) {
    for (const { lock } of before.around(skill)) if (lock.trouble) note(lock.trouble)
    const locked = before.entryOf(skill)
    if (!locked) continue
    const { name, project, entry } = locked
    if (fate.verb === 'move' && fate.to === project) continue
    try {
      if (fate.verb === 'move') set(fate.to, name, movedEntry(before, skill, locked, fate.to))
      if (fate.verb === 'rename') {
        const first = textAt(entry, 'renamedFrom') ?? name
        set(project, fate.name, { ...entry, renamedFrom: first === fate.name ? undefined : first })
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      note(`${code(skill.name)} will no longer have a source to update from. ${error.message}`)
    }
    if (after.foldersOf(locked).length === 0) set(project, name)
  }
}

/** The two locks may hash in different ways. An edited skill keeps its hash, since only that names its base. */
function movedEntry(locks: Locks, skill: LocatedSkill, { project, entry }: Locked, to: string | undefined): LockEntry {
  const { place } = locks
  const hash = hashIn(entry) ?? ''
  const bundle = locks.bundleAt(place.path.dirname(skill.path))
  const installed = bundle && asHashed(bundle, hash)
  const hashes = installed ? { contentHash: contentHash(installed), treeId: treeId(installed) } : { contentHash: hash }
  const source = sourceIn(place, project, entry)
  return entryFor(place, to, { source, skillPath: textAt(entry, 'skillPath'), ...hashes }, entry)
}
