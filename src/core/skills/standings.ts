import type { Agent } from '../agent-kit/agent'
import type { Run } from '../agent-kit/run'
import type { Skill, SkillState } from '../agent-kit/types'
import { groupBy } from '../base/group-by'
import type { Place } from '../disk/place'
import { AgentView } from '../preview/agent-view'
import { bestFirst } from './catalog'

export const isUsable = (skill: { state: SkillState | 'not-searched' } | undefined): boolean =>
  skill?.state === 'offered' || skill?.state === 'explicit'

/** What one agent makes of each skill in one place. The agent searches once, however many skills are asked about. */
export class Standings {
  readonly run: Run
  readonly view: AgentView
  private readonly byFile: Map<string, Skill[]>
  private readonly offByName: Map<string, Skill[]>

  constructor(
    agent: Agent,
    private readonly place: Place,
  ) {
    const view = new AgentView(agent, place)
    const found = view.skills().found.filter(({ path }) => path !== undefined)
    this.view = view
    this.run = view.run
    this.byFile = groupBy(found.sort(bestFirst), ({ path = '' }) => place.files.realPath(path) ?? path)
    this.offByName = groupBy(
      found.filter(({ state }) => state === 'disabled'),
      ({ name }) => name,
    )
  }

  /** Its verdict on each path by which it comes to this file, the best first. */
  on(file: string): Skill[] {
    return this.byFile.get(this.place.files.realPath(file) ?? file) ?? []
  }

  /** The verdict that turns off this skill, or a copy of it. */
  turnedOff({ name, path }: { name: string; path: string }): Skill | undefined {
    const { files } = this.place
    const [own] = this.on(path)
    if (own?.state === 'disabled') return own
    return this.offByName.get(name)?.find((copy) => files.text(copy.path ?? '') === files.text(path))
  }
}
