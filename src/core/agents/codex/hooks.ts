import { hooksIn, program, type Extra, type Hook, type NotRun } from '../../agent-kit/extras'
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { slashRelative } from '../../disk/paths'
import { isRecord, valueAt } from '../../formats/json'
import { sha256 } from '../../text/slow-to-load'
import { setting, userConfig } from './config'
import { countedLayers, layersOf, type Layer } from './layers'
import { jsonOf, objectAt, pathsIn } from './manifest'
import { pluginsOf, type Installed } from './plugins'

/** The events whose output the model gets at the start. */
const EVENTS = ['SessionStart', 'UserPromptSubmit']

/** A map of hooks, and where it is written. */
interface Declared extends Pick<Extra, 'path' | 'scope' | 'plugin'> {
  map: unknown
  /** How the key of an approval begins, where that is known. */
  source?: string
  notRun?: NotRun
  error?: string
}

export function hooks(run: Run): Extra[] {
  const feature = setting(countedLayers(run), 'features', 'hooks')
  const allOff: NotRun =
    feature?.value === false
      ? { state: 'disabled', reason: `\`features.hooks\` is false in ${run.show(feature.path)}.` }
      : undefined
  const declared = [
    ...layersOf(run).flatMap((layer) => inLayer(run, layer)),
    ...pluginsOf(run).flatMap((installed) => inPlugin(run, installed)),
  ]
  return declared.flatMap((each) => {
    const { map, notRun, error, path = '', scope, plugin } = each
    const origin = { path, scope, plugin }
    if (error) return program('hook', run.path.basename(path), origin, notRun ?? { state: 'rejected', reason: error })
    return hooksIn(map, EVENTS).map((hook) =>
      program('hook', hook.event, origin, notRun ?? allOff ?? malformed(map, hook) ?? approval(run, each, hook)),
    )
  })
}

function inLayer(run: Run, { path, folder, scope, value, untrusted }: Layer): Declared[] {
  const at = run.path.join(folder, 'hooks.json')
  const file = untrusted ? undefined : run.read(at, { role: 'settings' })
  const json = file ? readSettings(run, at, () => jsonOf(file), 'None of its hooks runs.') : objectAt(run, at).value
  const notRun: NotRun = untrusted ? { state: 'untrusted', reason: untrusted } : undefined
  return [
    { path: at, source: at, map: valueAt(json, 'hooks'), scope, notRun },
    { path, source: path, map: valueAt(value, 'hooks'), scope, notRun },
  ]
}

function inPlugin(run: Run, { plugin, manifest }: Installed): Declared[] {
  if (!manifest) return []
  const origin = { scope: plugin.scope, plugin: plugin.name, notRun: whyNotLoaded(plugin) }
  const given = valueAt(manifest.value, 'hooks')
  const inline = [given].flat().filter(isRecord)
  if (inline.length > 0) return inline.map((each) => ({ ...origin, path: manifest.path, map: valueAt(each, 'hooks') }))
  return pathsIn(run, manifest.folder, given, 'hooks/hooks.json')
    .filter((path) => run.files.isPresent(path))
    .map((path) => {
      const { value, error } = objectAt(run, path)
      const source = `${plugin.id}:${slashRelative(run.path, manifest.folder, path)}`
      return { ...origin, path, source, map: valueAt(value, 'hooks'), error }
    })
}

function malformed(map: unknown, { event, position, handler }: Hook): NotRun {
  const isInGroup = valueAt(map, event, position[0]) !== handler
  if (isInGroup && handler.type === 'command' && typeof handler.command === 'string') return undefined
  const reason = 'It is not a `command` handler in a group’s `hooks` list, the only shape that Codex was seen to run.'
  return { state: 'skipped', reason }
}

function approval(run: Run, { source, plugin }: Declared, hook: Hook): NotRun {
  if (source === undefined) {
    const reason = 'It runs only once you have approved it, which Foreword cannot check for a hook inside a manifest.'
    return { state: 'runs', reason }
  }
  const config = userConfig(run)
  const event = hook.event.replace(/\B[A-Z]/g, '_$&').toLowerCase()
  const states = valueAt(layersOf(run).find(({ path }) => path === config)?.value, 'hooks', 'state')
  const state = valueAt(states, [source, event, ...hook.position].join(':'))
  if (valueAt(state, 'enabled') === false) return { state: 'disabled', reason: `${run.show(config)} turns it off.` }
  const approved = valueAt(state, 'trusted_hash')
  if (approved !== hashOf(event, hook)) {
    const why = approved === undefined ? `${run.show(config)} holds no approval` : 'it has changed since you did'
    return { state: 'untrusted', reason: `Codex runs a hook only once you have approved it, and ${why}.` }
  }
  if (plugin === undefined) return undefined
  const reason =
    'Codex starts it. Its text cannot be known from your files, and none from a plugin’s hook was ever seen.'
  return { state: 'runs', reason }
}

/** The keys are written in sorted order. */
function hashOf(event: string, { matcher, handler }: Hook): string {
  const { async = false, command, statusMessage, timeout = 600, type } = handler
  const identity = { event_name: event, hooks: [{ async, command, statusMessage, timeout, type }], matcher }
  const json = JSON.stringify(identity, (_, value: unknown) => (typeof value === 'bigint' ? Number(value) : value))
  return `sha256:${sha256(json)}`
}
