import { InputError, type SkillAction } from '../../../core'
import type { Caller, Handlers } from '../../../shared/api'
import type { skillCalls } from '../../../shared/calls/skills'
import type { Review } from '../../../shared/editor'
import { PERSONAL } from '../../../shared/projects'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import type { Reviews } from '../reviews/reviews'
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

  function projectAt(to: string): string | undefined {
    if (to === PERSONAL) return undefined
    if (workspace.projects.some((project) => project.path === to)) return to
    throw new InputError(`${to} is not one of your projects.`)
  }

  return {
    'skills.planRename': ({ key, name, realFiles }, caller) => plan([key], { verb: 'rename', name, realFiles }, caller),
    'skills.planDelete': ({ keys, realFiles }, caller) => plan(keys, { verb: 'delete', realFiles }, caller),
    'skills.planCopy': ({ keys, to, moves, realFiles }, caller) =>
      plan(keys, { verb: moves ? 'move' : 'copy', to: projectAt(to), realFiles }, caller),
    'skills.planImport': ({ folder, to }, caller) =>
      reviews.plan({ kind: 'import', folder, to: projectAt(to), agents: context.agents }, caller),
    'skills.planTurnOff': ({ keys, agent, cwd }, caller) => plan(keys, { verb: 'turn-off', agent, cwd }, caller),
    'skills.planTurnOn': ({ keys, agent, cwd }, caller) => plan(keys, { verb: 'turn-on', agent, cwd }, caller),
    'skills.planSwitch': ({ path, ...rest }, caller) =>
      reviews.plan({ kind: 'switch', what: { skill: path }, ...rest }, caller),
    'plugins.planSwitch': ({ id, ...rest }, caller) =>
      reviews.plan({ kind: 'switch', what: { plugin: id }, ...rest }, caller),
    'skills.planShare': ({ keys, agents }, caller) => plan(keys, { verb: 'share', with: agents }, caller),
  }
}
