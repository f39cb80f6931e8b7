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
  const path = settings.get(...keys)?.path ?? (scope === 'personal' ? settings.personalFile : settings.localFile)
  return settings.managedFiles.includes(path) ? undefined : { path, format: 'json', keys, action: 'set', value: isOn }
}
