import type { Agent } from '../agent-kit/agent'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import type { PlanBuilder } from '../changes/plan'
import type { Machine } from '../disk/place'
import { nowhere } from '../projects/personal'
import { code } from '../text/words'
import { planRename } from './actions'
import { bundleStamp } from './bundle-compare'
import { eachInTurn, placeFor, skip, type LocatedSkill } from './chosen'
import { carrySettings, keepTurnedOff } from './keep-off'
import { isLinkedIn, onBehalfOfProject, planLinkRename } from './linked'
import { isValidName, NAME_RULE } from './skill-file'

export interface Renaming {
  name: string
  /** Of a skill that is linked in, the files themselves are renamed. */
  realFiles?: boolean
  /** The other skills that have its name, anywhere. */
  namesakes: readonly LocatedSkill[]
  agents: readonly Agent[]
}

/** Renames a skill and its identical copies, with their settings. Returns those that it renames. */
export function* renameSkill(
  builder: PlanBuilder,
  original: Machine,
  skill: LocatedSkill,
  { name, realFiles, namesakes, agents }: Renaming,
): Task<LocatedSkill[]> {
  if (!isValidName(name)) throw new InputError(NAME_RULE)
  const place = placeFor(original, skill.folder)
  const { files, path } = place
  const newFiles = new Map<LocatedSkill, string>()
  const rename = (skills: readonly LocatedSkill[]): Task<LocatedSkill[]> =>
    eachInTurn(builder, skills, 'renamed', (machine, each) => {
      const now = placeFor(machine, each.folder)
      const plan =
        isLinkedIn(now, each) && !(realFiles && each === skill)
          ? planLinkRename(now, each, name)
          : { ...planRename(now.files, each, name), to: path.join(each.path, '..', '..', name) }
      newFiles.set(each, path.join(plan.to, path.basename(each.path)))
      return onBehalfOfProject(now, each, plan)
    })
  if ((yield* rename([skill])).length === 0) return []

  const beside = namesakes.filter(({ folder, kind, plugin }) => kind === 'skill' && !plugin && folder === skill.folder)
  const stamp = bundleStamp(files, skill)
  const copies = beside.filter((each) => bundleStamp(files, each) === stamp)
  for (const other of beside.filter((each) => !copies.includes(each)))
    skip(builder, `${code(place.show(path.dirname(other.path)))} has the same name but differs, so it is not renamed.`)
  const renamed = [skill, ...(yield* rename(copies))]

  const folders = skill.folder === undefined ? [undefined, ...projectsNaming(original, agents, skill)] : [skill.folder]
  const isLastOfName = renamed.length === namesakes.length + 1
  const passages = renamed.flatMap((each) =>
    folders.map((folder) => ({
      was: { ...each, folder },
      now: { name, path: newFiles.get(each) ?? '', folder },
      isLastOfName,
    })),
  )
  carrySettings(builder, original, agents, passages)
  yield* keepTurnedOff(builder, original, agents, passages)
  return renamed
}

/** The projects whose own settings may turn off a personal skill. A look at the text spares a preview of every project. */
function projectsNaming(machine: Machine, agents: readonly Agent[], skill: LocatedSkill): string[] {
  const { files, path } = nowhere(machine)
  const words = [skill.name, path.basename(path.dirname(skill.path))].map((word) => word.toLowerCase())
  const settings = [...new Set(agents.flatMap(({ names }) => names.settings ?? []))]
  return (skill.tops ?? []).filter((top) =>
    settings.some((name) => words.some((word) => files.text(path.join(top, name))?.toLowerCase().includes(word))),
  )
}
