import type { Agent } from '../agent-kit/agent'
import type { Task } from '../base/task'
import type { PlanBuilder } from '../changes/plan'
import type { Machine } from '../disk/place'
import { isUsable } from './standings'
import { planSwitch, settingWrites, standingsOn, type Switched } from './switches'

/** A skill before and after a change. */
export interface Passage {
  was: Switched
  now: Switched
  /** No other skill has its old name, so the settings that named it have no use left. */
  isLastOfName: boolean
}

/** Gives a skill's new name the settings that its old one had, such as that only the user may call it. */
export function carrySettings(
  builder: PlanBuilder,
  original: Machine,
  agents: readonly Agent[],
  passages: readonly Passage[],
): void {
  for (const agent of agents.filter(({ remedies }) => remedies?.renameSkill !== undefined)) {
    const before = standingsOn(original, agent)
    const edits = passages.map(({ was, now, isLastOfName }) => {
      const [old] = before(was.folder).on(was.path)
      if (!old || old.name === now.name) return []
      const pairs = agent.remedies?.renameSkill?.(before(was.folder).run, old, now.name) ?? []
      return pairs.flatMap(({ give, drop }) => (isLastOfName ? [give, drop] : [give]))
    })
    const { writes, refusals } = settingWrites(builder.machine, edits)
    const skipped = [...refusals.values()].map((why) => `A setting of ${agent.name} keeps the old name. ${why}`)
    builder.add({ writes, notes: [], skipped })
  }
}

/** Turns off again each skill that the change so far would turn on, by giving it another name or path. */
export function* keepTurnedOff(
  builder: PlanBuilder,
  original: Machine,
  agents: readonly Agent[],
  passages: readonly Passage[],
): Task<void> {
  for (const agent of agents.filter(({ remedies }) => remedies?.turnOffSkill !== undefined)) {
    const [before, after] = [standingsOn(original, agent), standingsOn(builder.machine, agent)]
    const revived = passages.flatMap(({ was, now, isLastOfName }) => {
      const [old] = before(was.folder).on(was.path)
      if (old?.state !== 'disabled' || !isUsable(after(now.folder).on(now.path)[0])) return []
      const entries = agent.remedies?.turnOnSkill?.(before(was.folder).run, old) ?? []
      // A new name goes where the old one was, so that it is off in the same projects.
      const settingsFile = was.name === now.name ? undefined : entries.at(-1)?.path
      return { ...now, settingsFile, stale: isLastOfName ? entries : [] }
    })
    yield
    const stale = revived.map((each) => each.stale)
    builder.add({ writes: settingWrites(builder.machine, stale).writes, notes: [] })
    yield* planSwitch(builder, agent, 'off', revived)
  }
}
