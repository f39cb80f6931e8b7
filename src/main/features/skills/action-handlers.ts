import type { SkillAction } from '../../../core'
import type { Caller, Handlers } from '../../../shared/api'
import type { skillCalls } from '../../../shared/calls/skills'
import type { Review } from '../../../shared/editor'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import type { Reviews } from '../reviews/reviews'
import { projectAt } from './destination'
import type { SkillList } from './skill-list'

type Actions = Extract<keyof typeof skillCalls, `${string}.plan${string}`>

export function skillActionHandlers(
  context: EngineContext,
  workspace: Workspace,
  skills: SkillList,
  reviews: Reviews,
): Handlers<Actions> {
  function plan(keys: readonly string[], action: SkillAction, caller: Caller): Promise<Review> {
    const tops = workspace.projects.map((project) => project.path)
    const chosen = skills.find(keys)
    const namesakes = skills.namesakesOf(chosen)
    return reviews.plan({ kind: 'skills', skills: chosen, namesakes, action, agents: context.agents, tops }, caller)
  }

  return {
    'skills.planRename': ({ key, name, realFiles }, caller) => plan([key], { verb: 'rename', name, realFiles }, caller),
    'skills.planDelete': ({ keys, realFiles }, caller) => plan(keys, { verb: 'delete', realFiles }, caller),
    'skills.planCopy': ({ keys, to, moves, realFiles }, caller) =>
      plan(keys, { verb: moves ? 'move' : 'copy', to: projectAt(workspace, to), realFiles }, caller),
    'skills.planImport': ({ folder, to }, caller) =>
      reviews.plan({ kind: 'import', folder, to: projectAt(workspace, to), agents: context.agents }, caller),
    'skills.planTurnOff': ({ keys, agent, cwd }, caller) => plan(keys, { verb: 'turn-off', agent, cwd }, caller),
    'skills.planTurnOn': ({ keys, agent, cwd }, caller) => plan(keys, { verb: 'turn-on', agent, cwd }, caller),
    'skills.planSwitch': ({ path, ...rest }, caller) =>
      reviews.plan({ kind: 'switch', what: { skill: path }, ...rest }, caller),
    'plugins.planSwitch': ({ id, ...rest }, caller) =>
      reviews.plan({ kind: 'switch', what: { plugin: id }, ...rest }, caller),
    'skills.planShare': ({ keys, agents }, caller) => plan(keys, { verb: 'share', with: agents }, caller),
  }
}
