// The skills that an action is asked for, and how far it got.
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import type { Plan, PlanBuilder } from '../changes/plan'
import type { Machine, Place } from '../disk/place'
import { openPlace } from '../preview/open-place'
import { nowhere } from '../projects/personal'
import { pluginFileTest, pluginRefusal } from '../projects/plugin-files'
import { code, count, list } from '../text/words'
import type { Located } from './bundle-folder'
import type { SkillRow } from './rows'

export type ChosenSkill = Pick<SkillRow, 'name' | 'kind' | 'path' | 'paths' | 'folder' | 'isEntry' | 'plugin'>

export type LocatedSkill = ChosenSkill & Located

/** With no folder, only the personal skills count. */
export function placeFor(machine: Machine, folder: string | undefined): Place {
  return folder === undefined ? nowhere(machine) : openPlace(machine, folder)
}

export const named = (skills: readonly { name: string }[]): string =>
  skills.length === 1 || skills.length === 2
    ? list(skills.map(({ name }) => code(name)))
    : count(skills.length, 'skill')

export function skip(builder: PlanBuilder, sentence: string): void {
  builder.add({ writes: [], notes: [], skipped: [sentence] })
}

/** Plans each item on the disk as the earlier ones leave it, and skips those that cannot be done. Returns the rest. */
export function* eachInTurn<Item extends { name: string; tops?: readonly string[] }>(
  builder: PlanBuilder,
  items: readonly Item[],
  participle: string | ((item: Item) => string),
  planOf: (machine: Machine, item: Item) => Plan,
): Task<Item[]> {
  const planned: Item[] = []
  const isPlugins = pluginFileTest(builder.machine, items[0]?.tops ?? [])
  for (const [done, item] of items.entries()) {
    yield { what: 'Planning the change', done, total: items.length }
    try {
      const plan = planOf(builder.machine, item)
      if (plan.writes.length === 0) throw new InputError(plan.notes.join(' ') || 'Nothing would change.')
      const inPlugin = plan.writes.find(({ path }) => isPlugins(path))
      if (inPlugin) throw new InputError(pluginRefusal(inPlugin.path))
      builder.add(plan)
      planned.push(item)
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      const undone = typeof participle === 'string' ? participle : participle(item)
      skip(builder, `${code(item.name)} is not ${undone}. ${error.message}`)
    }
  }
  return planned
}
