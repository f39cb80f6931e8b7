import type { Remedies, SettingEdit } from '../../agent-kit/agent'
import type { Plugin } from '../../agent-kit/extras'
import type { Run } from '../../agent-kit/run'
import { isRecord, valueAt } from '../../formats/json'
import { hasSwitches, idOf, pluginsOf, RECORDS, SWITCHES } from './plugins'
import { configFile, configOf, decidingLayer, settingsFile, skillSettings } from './settings'

export const remedies: Remedies = {
  // A mention needs a `.` or a `/` to count.
  importLine: (relativePath) => (/[./]/.test(relativePath) ? `@${relativePath}` : `@./${relativePath}`),

  turnOffSkill: (run, { name }) => disabledSkills(run, 'append', name),

  turnOnSkill: (run, { name, plugin }) =>
    skillSettings(run)
      .disabled.filter((value) => value === name || (plugin !== undefined && value === `${plugin}:${name}`))
      .map((value) => disabledSkills(run, 'remove', value)),

  switchPlugin(run, plugin, isOn) {
    const { id, name, state, decidedIn } = plugin
    if (decidedIn === undefined || state === 'untrusted') return undefined
    if (id === name && decidedIn === configFile(run)) return inRecord(run, plugin, isOn)
    const edit = { format: 'json', action: 'set' } as const
    const layer = decidingLayer(run, SWITCHES, id)
    const path = layer?.path ?? settingsFile(run)
    if (layer || hasSwitches(run)) return { ...edit, path, keys: [SWITCHES, id], value: isOn }
    // A new object turns off every plugin that it does not name.
    const others = recordsOf(run).filter((record) => valueAt(record, 'marketplace') && idOf(record))
    const kept = others.map((record) => [idOf(record), valueAt(record, 'enabled') === true])
    return { ...edit, path, keys: [SWITCHES], value: Object.fromEntries([...kept, [id, isOn]]) as unknown }
  },
}

function disabledSkills(run: Run, action: 'append' | 'remove', value: string): SettingEdit {
  return { path: settingsFile(run), format: 'json', keys: ['disabledSkills'], action, value }
}

function recordsOf(run: Run): unknown[] {
  const records = valueAt(configOf(run), RECORDS)
  return Array.isArray(records) ? records : []
}

/** A direct install has no switch but the one in its record. */
function inRecord(run: Run, { id, folder }: Plugin, enabled: boolean): SettingEdit {
  const index = pluginsOf(run).findIndex((each) => each.id === id && each.folder === folder)
  const value = recordsOf(run).map((record, at) => (at === index && isRecord(record) ? { ...record, enabled } : record))
  return { path: configFile(run), format: 'json', keys: [RECORDS], action: 'set', value }
}
