import type { Plugin } from '../../agent-kit/extras'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { isOverlong } from '../../agent-kit/settings-list'
import { isRecord, keysAt, valueAt } from '../../formats/json'
import type { Parsed } from '../../formats/parsed'
import { inLocalMarketplace } from './marketplace'
import { configFile, configOf, decidingLayer, layersOf, personalSettings, relyOnTrust, settingsFile } from './settings'

export const RECORDS = 'installedPlugins'
export const SWITCHES = 'enabledPlugins'

type Decision = Pick<Plugin, 'state' | 'reason' | 'decidedIn' | 'scope'>

/** Those with a record, in its order, and then those that only a setting names. */
export const pluginsOf = perRun((run): Plugin[] => {
  const records = valueAt(configOf(run), RECORDS) ?? []
  const installed = Array.isArray(records)
    ? records.map((record, index) => fromRecord(run, record, index))
    : [malformed(run, RECORDS, 'is not a list')]
  const known = new Set(installed.map(({ id }) => id))
  const named = new Set(layersOf(run).flatMap(({ values }) => keysAt(values, SWITCHES)))
  return [...installed, ...[...named].filter((id) => !known.has(id)).map((id) => fromKey(run, id))]
})

/** Once the personal settings have this object, it takes the place of every marketplace record's `enabled`. */
export const hasSwitches = (run: Run): boolean => isRecord(valueAt(personalSettings(run), SWITCHES))

/** A direct install has no marketplace, and goes by its name alone. */
export function idOf(record: unknown): string | undefined {
  const [name, market] = [valueAt(record, 'name'), valueAt(record, 'marketplace')]
  if (typeof name !== 'string' || name === '') return undefined
  return typeof market === 'string' && market !== '' ? `${name}@${market}` : name
}

function malformed(run: Run, id: string, fault: string): Plugin {
  const decidedIn = configFile(run)
  const reason = `In ${run.show(decidedIn)}, \`${id}\` ${fault}.`
  return { id, name: id, scope: 'personal', state: 'failed', reason }
}

function fromRecord(run: Run, record: unknown, index: number): Plugin {
  const id = idOf(record)
  if (id === undefined) return malformed(run, `${RECORDS}[${index}]`, 'is not a record with a `name`')
  const name = String(valueAt(record, 'name'))
  const decidedIn = configFile(run)
  const own: Decision =
    valueAt(record, 'enabled') === true
      ? { state: 'loaded', decidedIn, scope: 'personal' }
      : { state: 'disabled', decidedIn, scope: 'personal', reason: `${run.show(decidedIn)} does not have it enabled.` }
  const cache = valueAt(record, 'cache_path')
  const folder =
    typeof cache === 'string' && cache !== '' && !isOverlong(cache)
      ? { value: run.path.resolve(run.realCwd, cache) }
      : { error: `Its record in ${run.show(decidedIn)} has no \`cache_path\`.` }
  return withFolder(run, { id, name, ...(id === name ? own : decide(run, id, own)) }, folder)
}

function fromKey(run: Run, id: string): Plugin {
  const at = id.lastIndexOf('@')
  const name = at > 0 ? id.slice(0, at) : id
  const folder = (at > 0 ? inLocalMarketplace(run, id.slice(at + 1), name) : undefined) ?? {
    error: `It is not installed: ${run.show(configFile(run))} has no record of it, and it is in no local marketplace.`,
  }
  return withFolder(run, { id, name, ...decide(run, id) }, folder)
}

function withFolder(run: Run, plugin: Plugin, { value: folder, error }: Parsed<string>): Plugin {
  const fault = folder === undefined || run.files.isFolder(folder) ? error : `${run.show(folder)} is not there.`
  return fault && plugin.state === 'loaded'
    ? { ...plugin, folder, state: 'failed', reason: fault }
    : { ...plugin, folder }
}

/** `inRecord` is what the plugin's own record says, if it has one. */
function decide(run: Run, id: string, inRecord?: Decision): Decision {
  const decision = bySwitch(run, id) ?? (hasSwitches(run) ? undefined : inRecord) ?? notNamed(run)
  const waiting = layersOf(run).findLast(
    ({ values, untrusted }) => untrusted && valueAt(values, SWITCHES, id) !== undefined,
  )
  if (decision.state === 'loaded' || !waiting || valueAt(waiting.values, SWITCHES, id) !== true) return decision
  const reason = `${run.show(waiting.path)} turns it on. ${waiting.untrusted ?? ''}`
  return { state: 'untrusted', reason, decidedIn: waiting.path, scope: 'project' }
}

function bySwitch(run: Run, id: string): Decision | undefined {
  const layer = decidingLayer(run, SWITCHES, id)
  if (!layer) return undefined
  const { path: decidedIn, scope, values } = layer
  if (scope === 'project') relyOnTrust(run)
  return valueAt(values, SWITCHES, id) === true
    ? { state: 'loaded', decidedIn, scope }
    : { state: 'disabled', decidedIn, scope, reason: `\`${SWITCHES}\` in ${run.show(decidedIn)} turns it off.` }
}

function notNamed(run: Run): Decision {
  const decidedIn = settingsFile(run)
  const reason = `\`${SWITCHES}\` in ${run.show(decidedIn)} does not name it.`
  return { state: 'disabled', decidedIn, scope: 'personal', reason }
}
