import { selectAgents } from '../agents/select'
import type { Task } from '../base/task'
import type { Machine } from '../disk/place'
import { nearMisses, whereItBelongs } from '../preview/near-misses'
import { personalStrays } from '../preview/personal-strays'
import { placeFor } from '../skills/chosen'
import { code } from '../text/words'

/** A sentence for each skill, personal or among `strays`, that lies where its agent does not find it. */
export function* misplacedSkills(
  machine: Machine,
  { cwd, agents, strays }: { cwd: string; agents?: readonly string[]; strays: readonly string[] },
): Task<string[]> {
  const [place, chosen] = [placeFor(machine, cwd), selectAgents(agents)]
  const paths = new Set([...strays, ...chosen.flatMap((agent) => personalStrays(agent, place))])
  const misses = yield* nearMisses(place, chosen, [...paths])
  return misses
    .filter(({ kind }) => kind === 'skills')
    .map((miss) => `${miss.agent.name} does not read ${code(place.show(miss.path))}. ${whereItBelongs(place, miss)}`)
}
