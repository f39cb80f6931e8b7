import type { Remedies, SettingEdit } from '../../agent-kit/agent'
import { settingIn } from '../../agent-kit/settings-layers'
import { isWithin } from '../../disk/paths'
import { stringsIn, valueAt } from '../../formats/json'
import { switchPlugin } from './enablement'
import { oneOrMany, personalSettings, projectSettings, settingsOf } from './settings'
import { projectSkillFolders } from './skills'

export const remedies: Remedies = {
  switchPlugin,

  importLine: (relativePath) => `@${/^([A-Za-z]|\.\.?\/)/.test(relativePath) ? '' : './'}${relativePath}`,

  readName(run, name, scope) {
    const { layers } = settingsOf(run)
    const keys = ['context', 'fileName']
    const path = scope === 'personal' ? personalSettings(run) : projectSettings(run)
    const index = layers.findIndex((layer) => layer.path === path)
    if (index < 0 || settingIn(layers.slice(index + 1), ...keys)?.path) return undefined
    // The value may be one string, and it replaces those of earlier files, so the whole list is written.
    const names = oneOrMany(settingIn(layers, ...keys)?.value)
    return { path, format: 'json', keys, action: 'set', value: [...new Set([...names, name])] }
  },

  turnOffSkill(run, { name, path: at = '' }) {
    const isProjects = projectSkillFolders(run).some((folder) => isWithin(run.path, folder, at))
    const path = isProjects && !settingsOf(run).trust.refusal ? projectSettings(run) : personalSettings(run)
    return { path, format: 'json', keys: ['skills', 'disabled'], action: 'append', value: name }
  },

  turnOnSkill(run, { name }) {
    const keys = ['skills', 'disabled']
    const own = [personalSettings(run), projectSettings(run)]
    return settingsOf(run)
      .layers.filter(({ path }) => own.includes(path))
      .flatMap(({ path, values }) =>
        stringsIn(valueAt(values, ...keys))
          .filter((value) => value.toLowerCase() === name.toLowerCase())
          .map((value): SettingEdit => ({ path, format: 'json', keys, action: 'remove', value })),
      )
  },
}
