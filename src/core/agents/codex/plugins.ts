import type { Plugin } from '../../agent-kit/extras'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { groupBy } from '../../base/group-by'
import { keysAt, valueAt } from '../../formats/json'
import { byteOrder } from '../../text/order'
import { semver } from '../../text/slow-to-load'
import { code } from '../../text/words'
import { codexHome, isPluginRecord, setting, userConfig } from './config'
import { countedLayers, layersOf } from './layers'
import { manifestIn, type Manifest } from './manifest'

const NEED_SIGN_IN = ['openai-curated', 'openai-curated-remote']

export interface Installed {
  plugin: Plugin
  manifest?: Manifest
  /** Something other than its own `enabled` keeps it off. */
  isBlocked: boolean
}

type Standing = Pick<Plugin, 'state' | 'reason' | 'decidedIn' | 'scope'>

export function pluginCache(run: Run): string {
  return run.path.join(codexHome(run), 'plugins', 'cache')
}

/** Those that a config names and those that lie in the cache, in order of their keys. */
export const pluginsOf = perRun((run: Run): Installed[] => {
  const cache = pluginCache(run)
  const cached = foldersIn(run, cache).flatMap((market) =>
    foldersIn(run, run.path.join(cache, market)).map((name) => `${name}@${market}`),
  )
  const named = layersOf(run).flatMap(({ value }) => keysAt(value, 'plugins'))
  const ids = [...new Set([...named, ...cached.filter((id) => !/^\.|@\./.test(id))])].sort(byteOrder)
  const byName = groupBy(ids, (id) => partsOf(id)?.name ?? id)
  return ids.map((id) => {
    const name = partsOf(id)?.name ?? id
    return installed(run, id, byName.get(name)?.length === 1 ? name : id)
  })
})

function partsOf(id: string): { name: string; market: string } | undefined {
  const [, name, market] = /^([^/\\]+)@([^/\\@]+)$/.exec(id) ?? []
  return name && market && ![name, market].some((part) => /^\.\.?$/.test(part)) ? { name, market } : undefined
}

function installed(run: Run, id: string, name: string): Installed {
  const parts = partsOf(id)
  const versions = parts && run.path.join(pluginCache(run), parts.market, parts.name)
  const folder = versions && activeVersion(run, versions)
  const { value: manifest, error } = folder ? manifestIn(run, folder) : {}
  const plugin: Plugin = { id, name, folder: folder ?? versions, ...standingOf(run, id) }
  const blocked = (changes: Partial<Plugin>): Installed => {
    return { plugin: { ...plugin, ...changes }, manifest, isBlocked: true }
  }

  const feature = setting(countedLayers(run), 'features', 'plugins')
  if (feature?.value === false) {
    const reason = `\`features.plugins\` is false in ${run.show(feature.path)}, which turns all plugins off.`
    return blocked({ state: 'disabled', reason, decidedIn: feature.path })
  }
  if (plugin.state !== 'loaded') return { plugin, manifest, isBlocked: plugin.state === 'untrusted' }
  if (!parts || !versions) return blocked({ state: 'failed', reason: 'Its key is not of the form `NAME@MARKET`.' })
  if (NEED_SIGN_IN.includes(parts.market)) {
    const reason = `Plugins from ${code(parts.market)} need a sign-in. This preview is of Codex without one.`
    run.warn(`${reason} With one, they may add skills.`)
    return blocked({ state: 'disabled', reason })
  }
  if (!folder) {
    return blocked({ state: 'failed', reason: `It is not installed: ${run.show(versions)} holds no version of it.` })
  }
  return error === undefined ? { plugin, manifest, isBlocked: false } : blocked({ state: 'failed', reason: error })
}

/** What the `plugins` tables say of it. */
function standingOf(run: Run, id: string): Standing {
  const naming = layersOf(run).filter(({ value }) => valueAt(value, 'plugins', id) !== undefined)
  const counted = naming.filter(({ untrusted }) => untrusted === undefined)
  const deciding = counted.find(({ value }) => valueAt(value, 'plugins', id, 'enabled') !== undefined) ?? counted[0]
  const layer = deciding ?? naming[0]
  if (!layer) {
    const reason = 'It is in the cache, but no config that applies here has a `plugins` table for it.'
    return { state: 'disabled', reason, decidedIn: userConfig(run), scope: 'personal' }
  }
  const origin = { decidedIn: layer.path, scope: layer.scope }
  const shown = run.show(layer.path)
  if (!deciding) return { ...origin, state: 'untrusted', reason: `Only ${shown} names it. ${layer.untrusted}` }

  const table = valueAt(layer.value, 'plugins', id)
  if (!isPluginRecord(table)) {
    const reason = `Its entry in ${shown} must be a table whose \`enabled\` is true or false. Codex refuses to start.`
    return { ...origin, state: 'failed', reason }
  }
  const isOn = valueAt(table, 'enabled') !== false
  return isOn ? { ...origin, state: 'loaded' } : { ...origin, state: 'disabled', reason: `${shown} turns it off.` }
}

function activeVersion(run: Run, versions: string): string | undefined {
  const names = foldersIn(run, versions)
  if (names.length === 0) return undefined
  // The library also takes a leading `v`.
  const isSemantic = (name: string): boolean => /^\d/.test(name) && semver.valid(name) !== null
  const order = (a: string, b: string): number =>
    isSemantic(a) && isSemantic(b) ? semver.compareBuild(a, b) : byteOrder(a, b)
  const highest = names.reduce((best, name) => (order(name, best) > 0 ? name : best))
  return run.path.join(versions, names.includes('local') ? 'local' : highest)
}

function foldersIn(run: Run, folder: string): string[] {
  const names = run.files.sortedEntries(folder).map(({ name }) => name)
  return names.filter((name) => run.files.isFolder(run.path.join(folder, name)))
}
