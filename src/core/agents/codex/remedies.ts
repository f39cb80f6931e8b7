import type { Remedies, SettingScope } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import { stringsIn } from '../../formats/json'
import { FALLBACKS_KEY, isCodexHome, MAX_BYTES_KEY, readConfig, setting, userConfig, type Config } from './config'
import { isFileName, namesRead } from './guidance'
import { countedLayers } from './layers'
import { pluginsOf } from './plugins'
import { switchesIn } from './skill-switches'
import { trustOf } from './trust'

export const remedies: Remedies = {
  readName(run, name, scope) {
    const config = readConfig(run)
    const path = fileToEdit(run, config, FALLBACKS_KEY, scope)
    if (path === undefined || !isFileName(run, name) || namesRead(run, config).includes(name)) return undefined
    const edit = { path, format: 'toml' as const, keys: [FALLBACKS_KEY] }
    const current = setting(config.all, FALLBACKS_KEY)
    // A list replaces a weaker file's list whole, so the names of that one must come along.
    return current && current.path !== path
      ? { ...edit, action: 'set', value: [...stringsIn(current.value), name] }
      : { ...edit, action: 'append', value: name }
  },

  raiseLimit(run, bytes, scope) {
    const path = fileToEdit(run, readConfig(run), MAX_BYTES_KEY, scope)
    return path === undefined ? undefined : { path, format: 'toml', keys: [MAX_BYTES_KEY], action: 'set', value: bytes }
  },

  switchPlugin(run, { id }, isOn) {
    const installed = pluginsOf(run).find(({ plugin }) => plugin.id === id)
    if (!installed || (isOn && installed.isBlocked)) return undefined
    const keys = ['plugins', id, 'enabled']
    const project = countedLayers(run).filter(({ scope }) => scope === 'project')
    const deciding = setting(project, ...keys) ?? setting(project, 'plugins', id)
    return { path: deciding?.path ?? userConfig(run), format: 'toml', keys, action: 'set', value: isOn }
  },

  turnOffSkill(run, { name, path, plugin }) {
    if (path === undefined) return undefined
    // The path of a plugin's skill changes with each version.
    const value = plugin === undefined ? { path, enabled: false } : { name, enabled: false }
    return { path: userConfig(run), format: 'toml', keys: ['skills', 'config'], action: 'append', value }
  },

  turnOnSkill(run, { name, path = '' }) {
    const real = run.files.realPath(path)
    return switchesIn(run)
      .filter((each) => each.isOff && (each.name === name || (real !== undefined && each.real === real)))
      .filter(({ file }) => file === userConfig(run))
      .map(({ file, entry }) => ({
        path: file,
        format: 'toml',
        keys: ['skills', 'config'],
        action: 'remove',
        value: entry,
      }))
  },
}

/** The file of that scope in which the key would take effect for this folder, if there is one. */
function fileToEdit(run: Run, { all, personal, top }: Config, key: string, scope: SettingScope): string | undefined {
  if (trustOf(run, personal, [run.realCwd])?.isTrusted === false) return undefined
  const project = all.filter((layer) => !personal.includes(layer))
  const overriding = setting(project, key)?.path
  if (scope === 'personal') return overriding === undefined ? userConfig(run) : undefined
  const folder = run.path.join(top, '.codex')
  const isHonoured = trustOf(run, personal, [top])?.isTrusted && !isCodexHome(run, folder)
  return overriding ?? (isHonoured ? run.path.join(folder, 'config.toml') : undefined)
}
