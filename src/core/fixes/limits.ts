// What no fix of a project may do, whatever it would mend.
import { InputError } from '../base/input-error'
import { refuseMoveIntoIgnored } from '../changes/moved-text'
import { forProject } from '../changes/plan'
import type { Write } from '../disk/contents'
import { isWithin } from '../disk/paths'
import { Place, type Machine } from '../disk/place'
import { isUnwritable } from '../disk/unwritable'
import { personalFileTest } from '../projects/trust'
import { code } from '../text/words'

/** Gives the writes as the project's own, or throws with why they may not be made. */
export function asProjectWrites(machine: Machine, project: string, writes: readonly Write[]): Write[] {
  const place = new Place(machine, project)
  const outside = writes.filter((write) => !isWithin(place.path, place.realCwd, write.path))
  const personal = outside.length > 0 ? outside.map((write) => write.path).find(personalFileTest(machine)) : undefined
  if (personal) {
    throw new InputError(
      `It would write ${code(place.show(personal))}, which is one of your personal files and not the project’s.`,
    )
  }
  const locked = writes.find((write) => isUnwritable(place.files, write.path))
  if (locked) throw new InputError(`${code(place.show(locked.path))} is read-only.`)
  refuseMoveIntoIgnored(machine, writes)
  return forProject(project, writes)
}
