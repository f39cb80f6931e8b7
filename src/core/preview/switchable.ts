// Which way, if any, an agent's own settings can turn a skill or a plugin.
import type { Plugin } from '../agent-kit/extras'
import type { Skill } from '../agent-kit/types'
import type { AgentView } from './agent-view'

export interface Switchable {
  canTurn?: 'on' | 'off'
}

export function skillSwitch({ agent: { remedies }, run }: AgentView, skill: Skill): Switchable {
  if (skill.path === undefined) return {}
  if (skill.state === 'disabled') return remedies?.turnOnSkill?.(run, skill).length ? { canTurn: 'on' } : {}
  const isUsable = skill.state === 'offered' || skill.state === 'explicit'
  return isUsable && remedies?.turnOffSkill?.(run, skill) ? { canTurn: 'off' } : {}
}

export function pluginSwitch({ agent: { remedies }, run }: AgentView, plugin: Plugin): Switchable {
  if (plugin.state === 'shadowed' || plugin.state === 'untrusted') return {}
  const isOff = plugin.state === 'disabled'
  return remedies?.switchPlugin?.(run, plugin, isOff) ? { canTurn: isOff ? 'on' : 'off' } : {}
}
