// A reason that is about the very file, for one that an agent does not read.
import { Run } from '../agent-kit/run'
import type { Verdict } from '../agent-kit/types'
import { listed, notRead } from '../agent-kit/verdicts'
import { folderGovernedBy, kindOf } from '../agents/names'
import { agents } from '../agents/registry'
import { ancestors, isWithin } from '../disk/paths'
import { code } from '../text/words'
import type { AgentView } from './agent-view'
import { MOVE_MEMORY, ownMemoryOf, whoseMemory } from './memories'
import { faultOf, nearMissAt, whereItBelongs, type Readers } from './near-misses'
import { listedVerdict } from './why-listed'
import { COPY_IN, leftInMain, mainCheckoutOf, whyNoCopy } from './worktree'

export function asNearMiss(readers: Readers, { agent, place }: AgentView, at: string): Verdict | undefined {
  const miss = nearMissAt(readers, agent, at)
  if (!miss) return undefined
  const label = faultOf(place, miss)
  return notRead(label, whereItBelongs(place, miss), label === 'wrong letter case' ? 'letter-case' : undefined)
}

export function asLeftInMain(
  readers: Readers,
  view: AgentView,
  at: string,
  own: Verdict | undefined,
): Verdict | undefined {
  const [main, left] = [mainCheckoutOf(view.place), leftInMain(view.place, at)]
  if (!main || !left) return undefined
  // A copy would not help an agent that does not read it there either.
  const there = readers.viewOf(view.agent, folderGovernedBy(main.files, main.project, at))
  const verdict = listedVerdict(there, at) ?? there.verdictOn(at)
  if (verdict.fate === 'not-read') return notRead(verdict.label, verdict.reason)
  const reason = `${own?.reason ?? 'It is outside this worktree.'} ${whyNoCopy(left)} ${COPY_IN}`
  return notRead('in the main checkout', reason, own?.problem)
}

export function asMemory(view: AgentView, at: string): Verdict | undefined {
  const { place, agent } = view
  const { path } = place
  if (!at.split(path.sep).includes('memory')) return undefined
  for (const keeper of [agent, ...agents]) {
    const run = keeper === agent ? view.run : new Run(place, keeper.name)
    const holds = (index: string): boolean => isWithin(path, path.dirname(index), at)
    const isOfHere = keeper.personal(run).some(({ role, path: index }) => role === 'memory' && holds(index))
    const other = isOfHere ? undefined : keeper.otherMemories?.(run).find((memory) => holds(memory.path))
    if (!isOfHere && !other && !keeper.isMemory?.(run, at)) continue
    if (keeper !== agent)
      return notRead(
        'another agent’s memory',
        `It is part of ${keeper.name}’s memory, which ${agent.name} does not read.`,
      )
    if (isOfHere) {
      const index = view.run.show(ownMemoryOf(view) ?? at)
      return notRead(
        'a note in memory',
        `Of this folder’s memory, ${agent.name} sends only ${index}. The model may open the other notes.`,
      )
    }
    const reason = other ? whoseMemory(view, other) : 'It is part of the memory of another folder.'
    return notRead('another folder’s memory', other?.isOrphan ? `${reason} ${MOVE_MEMORY}` : reason)
  }
  return undefined
}

export function asBundled(view: AgentView, at: string): Verdict | undefined {
  const { files, path, project, machine } = view.place
  const folder = ancestors(path, path.dirname(at))
    .filter((each) => !isWithin(path, each, project) && !isWithin(path, each, machine.home))
    .find((each) => files.isFile(path.join(each, 'SKILL.md')))
  if (folder === undefined || kindOf(path.basename(at)) === 'skill') return undefined
  const real = files.realPath(path.join(folder, 'SKILL.md'))
  const skill = view
    .skills()
    .found.find(
      ({ path: own, state }) => ['offered', 'explicit'].includes(state) && own && files.realPath(own) === real,
    )
  const what = `It comes with the skill ${code(skill?.name ?? path.basename(folder))}`
  return skill
    ? listed(`${what}, and arrives only if the model opens it while it uses that skill.`, 'part of a skill')
    : notRead('part of a skill', `${what}, which ${view.agent.name} does not offer here.`)
}
