// Turning skills off and on through an agent's own settings.
import type { Agent, SettingEdit } from '../agent-kit/agent'
import type { Skill } from '../agent-kit/types'
import { groupBy } from '../base/group-by'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import type { PlanBuilder } from '../changes/plan'
import { settingWrite } from '../changes/setting-edit'
import type { Write } from '../disk/contents'
import { withWrites, type Machine } from '../disk/place'
import type { AgentView } from '../preview/agent-view'
import { nowhere } from '../projects/personal'
import { code } from '../text/words'
import { placeFor, skip } from './chosen'
import { isUsable, Standings } from './standings'

export interface Switched {
  name: string
  /** The skill's real file. */
  path: string
  /** Where the agent starts. */
  folder?: string
  /** Where to turn it off, if not in the file that the agent's remedy picks. */
  settingsFile?: string
}

interface Attempt<Item> {
  item: Item
  edits: SettingEdit[]
  /** Why it cannot be done. */
  why?: string
}

/** Gives the agent's standings in a folder, each worked out once. */
export function standingsOn(machine: Machine, agent: Agent): (folder: string | undefined) => Standings {
  const known = new Map<string | undefined, Standings>()
  return (folder) => {
    const standings = known.get(folder) ?? new Standings(agent, placeFor(machine, folder))
    known.set(folder, standings)
    return standings
  }
}

/** Turns skills off or on, and proves all of them in one look at the result. Returns those for which it works. */
export function* planSwitch<Item extends Switched>(
  builder: PlanBuilder,
  agent: Agent,
  to: 'on' | 'off',
  items: readonly Item[],
): Task<Item[]> {
  const { machine } = builder
  const before = standingsOn(machine, agent)
  const attempts: Attempt<Item>[] = []
  for (const item of items) {
    yield { what: 'Planning the change', done: attempts.length, total: items.length }
    attempts.push({ item, ...(to === 'off' ? turningOff : turningOn)(agent, before(item.folder), item) })
  }

  // An edit that does not help must not be made, so after any failure the rest are proved again without it.
  let open = attempts.filter(({ why }) => why === undefined)
  while (open.length > 0) {
    const { writes, refusals } = settingWrites(
      machine,
      open.map(({ edits }) => edits),
    )
    const after = standingsOn(withWrites(machine, writes), agent)
    for (const attempt of open) {
      const refusal = attempt.edits.map(({ path }) => refusals.get(path)).find(Boolean)
      const standings = after(attempt.item.folder)
      const objection = objectionTo(to, standings.on(attempt.item.path))
      attempt.why = refusal ?? (objection && (whyUnheeded(standings.view, attempt.edits) ?? objection))
      yield
    }
    if (open.every(({ why }) => why === undefined)) {
      builder.add({ writes, notes: [] })
      break
    }
    open = open.filter(({ why }) => why === undefined)
  }
  for (const { item, why } of attempts)
    if (why) skip(builder, `${code(item.name)} is not turned ${to} for ${agent.name}. ${why}`)
  return open.map(({ item }) => item)
}

type Edits = Omit<Attempt<unknown>, 'item'>

const NOT_SEARCHED = 'It is not in a folder that the agent searches.'

function turningOff(agent: Agent, standings: Standings, { path, settingsFile }: Switched): Edits {
  const met = standings.on(path)
  const [best] = met
  if (!best) return { edits: [], why: NOT_SEARCHED }
  if (!isUsable(best)) return { edits: [], why: `The agent does not get it as it is. ${best.reason}` }
  const edits = met.filter(isUsable).flatMap((skill) => agent.remedies?.turnOffSkill?.(standings.run, skill) ?? [])
  if (edits.length === 0) return { edits, why: 'No setting that Foreword can change would hide it here.' }
  return { edits: distinct(edits.map((edit) => [{ ...edit, path: settingsFile ?? edit.path }])) }
}

function turningOn(agent: Agent, standings: Standings, { path }: Switched): Edits {
  const [best] = standings.on(path)
  if (!best) return { edits: [], why: NOT_SEARCHED }
  if (isUsable(best)) return { edits: [], why: 'It is on already.' }
  if (best.state !== 'disabled') return { edits: [], why: `No setting turns it off. ${best.reason}` }
  return { edits: agent.remedies?.turnOnSkill?.(standings.run, best) ?? [] }
}

function objectionTo(to: 'on' | 'off', [best]: readonly Skill[]): string | undefined {
  if (to === 'off') return isUsable(best) ? 'The agent would get it in spite of the setting.' : undefined
  if (isUsable(best)) return undefined
  if (best?.state !== 'disabled') return `The agent would still not get it. ${best?.reason ?? NOT_SEARCHED}`
  return `${best.reason} Foreword changes only your own settings, and only those that name this one skill.`
}

/** Foreword can edit some files that the agent throws away, such as JSON with a comment. */
export function whyUnheeded(view: AgentView, edits: readonly SettingEdit[]): string | undefined {
  const invalid = edits.map(({ path }) => view.sourceAt(path)).find((source) => source?.problem === 'invalid')
  return invalid && `Fix ${view.run.show(invalid.path)} first. ${invalid.reason}`
}

/** One write for each settings file, or why it cannot be edited. Each list holds the edits for one skill. */
export function settingWrites(
  machine: Machine,
  lists: readonly SettingEdit[][],
): { writes: Write[]; refusals: Map<string, string> } {
  const { files } = nowhere(machine)
  const writes: Write[] = []
  const refusals = new Map<string, string>()
  for (const edits of groupBy(distinct(lists), ({ path }) => files.realPathSoFar(path)).values()) {
    try {
      writes.push(settingWrite(files, ...edits))
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      for (const { path } of edits) refusals.set(path, error.message)
    }
  }
  return { writes, refusals }
}

/** Two skills of one name may ask for the same edit. One skill repeats an edit only if a list names it twice. */
function distinct(lists: readonly SettingEdit[][]): SettingEdit[] {
  const asked = new Set<string>()
  return lists.flatMap((edits) => {
    const fresh = edits.filter((edit) => !asked.has(JSON.stringify(edit)))
    for (const edit of fresh) asked.add(JSON.stringify(edit))
    return fresh
  })
}
