import type { Remedies, SettingEdit, SettingScope } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import { isWithin } from '../../disk/paths'
import { isRecord, valueAt } from '../../formats/json'
import { primaryLayers } from './agent-files'
import { CONFIG_NAMES, layersOf, merge, personalConfigs, type Layer } from './config'
import { denials } from './permission'
import { configFolder } from './places'

export const remedies: Remedies = {
  readName(run, name, scope) {
    const path = layerFor(run, scope, 'instructions')?.path
    return path ? { path, format: 'json', keys: ['instructions'], action: 'append', value: name } : undefined
  },

  turnOffSkill(run, { name, path: at = '' }) {
    // A name with a wildcard in it would hide other skills too.
    if (/[*?]/.test(name)) return undefined
    const { project } = run.place
    const isProjects = isWithin(run.path, project, at) && !isWithin(run.path, project, run.home)
    const scopes = isProjects ? (['project', 'personal'] as const) : (['personal', 'project'] as const)
    const path = scopes
      .map((scope) => layerFor(run, scope, 'permission'))
      .find((layer) => layer && canDeny(run, layer, name))?.path
    return path
      ? { path, format: 'json', keys: ['permission', 'skill', name], action: 'set', value: 'deny' }
      : undefined
  },

  turnOnSkill(run, { name }) {
    if (/[*?]/.test(name)) return []
    const keys = ['permission', 'skill', name]
    const isOwn = (path: string): boolean =>
      personalConfigs(run).includes(path) || isWithin(run.path, run.place.project, path)
    return layersOf(run).flatMap(({ path, values }): SettingEdit | [] =>
      path && isOwn(path) && valueAt(values, ...keys) === 'deny' ? { path, format: 'json', keys, action: 'unset' } : [],
    )
  },
}

/** The config to write a key in: the last that has the key, else one that exists, else a new `opencode.json`. */
function layerFor(run: Run, scope: SettingScope, key: string): Layer | undefined {
  const folder = scope === 'personal' ? configFolder(run) : run.place.project
  const paths = scope === 'personal' ? personalConfigs(run) : CONFIG_NAMES.map((name) => run.path.join(folder, name))
  const layers = layersOf(run).filter(({ path = '' }) => paths.includes(path))
  return (
    layers.findLast(({ values }) => valueAt(values, key) !== undefined) ??
    layers.findLast(({ values }) => values !== undefined) ??
    layers.find(({ path }) => path === run.path.join(folder, 'opencode.json'))
  )
}

/** Not if the new rule would overwrite a plain action, or if a later rule would overrule it. */
function canDeny(run: Run, target: Layer, name: string): boolean {
  const above = [valueAt(target.values, 'permission'), valueAt(target.values, 'permission', 'skill')]
  if (above.some((value) => value !== undefined && !isRecord(value))) return false
  const values = merge(target.values, { permission: { skill: { [name]: 'deny' } } })
  const layers = primaryLayers(run).map((layer) => (layer === target ? { ...layer, values } : layer))
  return denials(run, layers, 'skill')(name) !== undefined
}
