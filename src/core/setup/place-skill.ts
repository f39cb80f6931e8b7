// Where Foreword's own skill goes, so that each agent is offered it once.
import type { Agent } from '../agent-kit/agent'
import type { Task } from '../base/task'
import { replacing } from '../changes/change'
import { PlanBuilder, skipping, type Plan } from '../changes/plan'
import { textFile } from '../disk/contents'
import { Place } from '../disk/place'
import { AgentView } from '../preview/agent-view'
import { planAvailability, skillFolders } from '../skills/availability'
import { code, list } from '../text/words'
import { SKILL, SKILL_NAME } from './texts'

const MAX_HOMES_TRIED = 3

/** The folders that most agents search are each tried as the home of the file, with the links that the other agents then need. */
export function* placeSkill(place: Place, agents: readonly Agent[]): Task<Plan> {
  const { files, path } = place
  const fileIn = (folder: string): string => path.join(folder, SKILL_NAME, 'SKILL.md')
  const homes = skillFolders(place, agents, false).map(fileIn)
  const taken = homes.filter((at) => files.isPresent(path.dirname(at)) && (files.isPresent(at) || !isEmpty(place, at)))
  const foreign = taken.find((at) => files.text(at)?.replace(/^\uFEFF|\r/g, '') !== SKILL)
  if (foreign) return skipping(`${code(place.show(path.dirname(foreign)))} is there already, and is left as it is.`)

  let best: { plan: Plan; faults: number } | undefined
  for (const home of taken.length > 0 ? taken.slice(0, 1) : homes.slice(0, MAX_HOMES_TRIED)) {
    const builder = new PlanBuilder(place.machine)
    if (taken.length === 0) builder.add({ writes: [replacing(files, home, textFile(SKILL))], notes: [] })
    const withFile = new Place(builder.machine, place.cwd)
    const lacking = agents.filter((agent) => timesOffered(agent, withFile) === 0)
    yield* planAvailability(builder, place.cwd, [
      { path: files.realPathSoFar(home), name: SKILL_NAME, agents: lacking },
    ])
    const after = new Place(builder.machine, place.cwd)
    const faulty = agents.filter((agent) => timesOffered(agent, after) !== 1)
    const twice = faulty.filter((agent) => timesOffered(agent, after) > 1).map(({ name }) => name)
    if (twice.length > 0 && builder.plan.writes.length > 0)
      builder.add({
        writes: [],
        notes: [
          `${list(twice)} will list the skill twice. No choice of folders gives it to each of these agents exactly once.`,
        ],
      })
    const { plan } = builder
    if (!best || (faulty.length - best.faults || plan.writes.length - best.plan.writes.length) < 0)
      best = { plan, faults: faulty.length }
  }
  return best?.plan ?? skipping('None of these agents has a folder for skills.')
}

function isEmpty({ files, path }: Place, skill: string): boolean {
  const folder = path.dirname(skill)
  return files.isFolder(folder) && files.sortedEntries(folder).length === 0
}

/** An agent that awaits trust in the project will offer it once it has that. */
function timesOffered(agent: Agent, place: Place): number {
  const { found } = new AgentView(agent, place).skills()
  return found.filter(({ name, state }) => name === SKILL_NAME && (state === 'offered' || state === 'untrusted')).length
}
