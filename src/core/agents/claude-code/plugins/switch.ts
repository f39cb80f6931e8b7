import type { SettingEdit } from '../../../agent-kit/agent'
import type { Plugin } from '../../../agent-kit/extras'
import type { Run } from '../../../agent-kit/run'
import { settingsOf } from '../settings'
import { pluginsOf } from '.'

export function switchPlugin(run: Run, { id, state, scope }: Plugin, isOn: boolean): SettingEdit | undefined {
  const settings = settingsOf(run)
  const isFromVariable = pluginsOf(run).some((plugin) => plugin.id === id && plugin.marketplace === undefined)
  const hasOtherCause = state !== 'loaded' && state !== 'disabled'
  if (isFromVariable || (isOn && hasOtherCause)) return undefined

  const keys = ['enabledPlugins', id]
  const decider = settings.get(...keys)?.path
  if (decider && settings.managedFiles.includes(decider)) return undefined
  // The local file overrules the project's shared one, and leaves the rest of the team as they are.
  const isPersonal = decider ? decider === settings.personalFile : scope === 'personal'
  const path = isPersonal ? settings.personalFile : settings.localFile
  return { path, format: 'json', keys, action: 'set', value: isOn }
}
