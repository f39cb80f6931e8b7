// Turning a plugin or a skill off or on, as one agent meets it in one folder.
import type { Agent } from '../agent-kit/agent'
import type { Plugin, PluginState } from '../agent-kit/extras'
import { agentById } from '../agents/select'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { PlanBuilder, type NamedPlan } from '../changes/plan'
import { settingWrite } from '../changes/setting-edit'
import { withWrites, type Machine } from '../disk/place'
import { AgentView } from '../preview/agent-view'
import { openPlace } from '../preview/open-place'
import { planSwitch, whyUnheeded } from '../skills/switches'
import { code } from '../text/words'

export interface SwitchRequest {
  kind: 'switch'
  agent: string
  cwd: string
  /** A plugin's id, or a skill's file. */
  what: { plugin: string } | { skill: string }
  to: 'on' | 'off'
}

export function* planSwitchIn(machine: Machine, { agent: id, cwd, what, to }: SwitchRequest): Task<NamedPlan> {
  const agent = agentById(id)
  if ('plugin' in what) return planPlugin(machine, agent, cwd, what.plugin, to)
  const { found } = new AgentView(agent, openPlace(machine, cwd)).skills()
  const skill = found.find(({ path }) => path === what.skill)
  if (!skill) throw new InputError(`${agent.name} finds no skill at ${what.skill}.`)
  const builder = new PlanBuilder(machine)
  yield* planSwitch(builder, agent, to, [{ name: skill.name, path: what.skill, folder: cwd }])
  return { summary: `Turn ${to} ${code(skill.name)} for ${agent.name}`, ...builder.plan }
}

/** The edit is proved on the disk as it would be. */
function planPlugin(machine: Machine, agent: Agent, cwd: string, id: string, to: 'on' | 'off'): NamedPlan {
  const view = new AgentView(agent, openPlace(machine, cwd))
  const plugin = pluginIn(view, id)
  if (!plugin) throw new InputError(`${agent.name} has no plugin ${code(id)} in ${cwd}.`)
  const refusal = (why: string): InputError =>
    new InputError(`${code(id)} is not turned ${to} for ${agent.name}. ${why}`)
  if (plugin.state === (to === 'on' ? 'loaded' : 'disabled')) throw refusal(`It is ${to} already.`)
  const edit = agent.remedies?.switchPlugin?.(view.run, plugin, to === 'on')
  if (!edit) throw refusal(`No setting that Foreword can change would do it. ${plugin.reason ?? ''}`.trim())

  const writes = [settingWrite(view.place.files, edit)]
  const later = new AgentView(agent, openPlace(withWrites(machine, writes), cwd))
  const after = pluginIn(later, id)
  const unheeded = whyUnheeded(later, [edit])
  if (unheeded) throw refusal(unheeded)
  if (to === 'off' && after?.state === 'loaded') throw refusal('The agent would load it in spite of the setting.')
  if (to === 'on' && after?.state !== 'loaded') throw refusal(`It would still not load. ${after?.reason ?? ''}`.trim())
  return { summary: `Turn ${to} the plugin ${code(plugin.name)} for ${agent.name}`, writes, notes: [] }
}

const BEST_FIRST: PluginState[] = ['loaded', 'failed', 'disabled', 'untrusted', 'shadowed']

/** Of several with one id, the one that counts. */
function pluginIn(view: AgentView, id: string): Plugin | undefined {
  const all = view.extras().plugins.filter((plugin) => plugin.id === id)
  return all.sort((a, b) => BEST_FIRST.indexOf(a.state) - BEST_FIRST.indexOf(b.state))[0]
}
