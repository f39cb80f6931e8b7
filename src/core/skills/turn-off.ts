import type { Agent } from '../agent-kit/agent'
import type { Plan } from '../changes/plan'
import { settingWrite } from '../changes/setting-edit'
import type { Place } from '../disk/place'
import { AgentView } from '../preview/agent-view'
import { code } from '../text/words'

export function planTurnOff(place: Place, agent: Agent, { name, path }: { name: string; path: string }): Plan {
  const view = new AgentView(agent, place)
  const { files } = place
  const skill = view.skills().found.find((each) => each.state === 'offered' && files.realPath(each.path ?? '') === path)
  if (!skill) return { writes: [], notes: [`${agent.name} is not offered ${code(name)}.`] }
  const edit = agent.remedies?.turnOffSkill?.(view.run, skill)
  if (!edit) return { writes: [], notes: [`No setting of ${agent.name} would turn off ${code(name)} here.`] }
  return { writes: [settingWrite(files, edit)], notes: [] }
}
