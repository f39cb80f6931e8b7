// Hooks and MCP servers. Only their names are taken.
import { hooksIn, program, type Extra, type NotRun } from '../../agent-kit/extras'
import { objectIn } from '../../agent-kit/json-file'
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { settingIn } from '../../agent-kit/settings-layers'
import { keysAt, parseJson, stringsIn, valueAt } from '../../formats/json'
import { parseJsonc } from '../../formats/jsonc'
import { code } from '../../text/words'
import { extensionsOf, MANIFEST } from './extensions'
import { inPersonal } from './places'
import { falseIn, personalSettings, projectSettings, settingsOf } from './settings'
import { relyOn } from './trust'

/** The events whose output is in the first request. */
const EVENTS = ['SessionStart', 'BeforeAgent']

/** A file that may declare some. */
interface Declaring {
  origin: Pick<Extra, 'scope' | 'plugin'> & { path: string }
  values: unknown
  notRun?: NotRun
  error?: string
}

export function hooks(run: Run): Extra[] {
  const inExtensions = extensionsOf(run).flatMap(({ folder, plugin }): Declaring | [] => {
    const path = run.path.join(folder, 'hooks', 'hooks.json')
    if (!run.files.isPresent(path)) return []
    const { value: values, error } = objectIn(run, path, parseJson)
    return { origin: { path, scope: 'personal', plugin: plugin.name }, values, error, notRun: whyNotLoaded(plugin) }
  })
  return [...settingsFiles(run), ...inExtensions].flatMap(({ origin, values, notRun, error }) => {
    if (error) return program('hook', 'hooks.json', origin, notRun ?? { state: 'rejected', reason: error })
    return hooksIn(valueAt(values, 'hooks'), EVENTS).map(({ event, handler }) => {
      const reason = falseIn(run, 'hooksConfig', 'enabled') ?? listedIn(run, handler.name, 'hooksConfig', 'disabled')
      return program('hook', event, origin, notRun ?? disabled(reason))
    })
  })
}

export function servers(run: Run): Extra[] {
  const inExtensions = extensionsOf(run).map(({ folder, plugin, manifest }): Declaring => ({
    origin: { path: run.path.join(folder, MANIFEST), scope: 'personal', plugin: plugin.name },
    values: manifest,
    notRun: whyNotLoaded(plugin),
  }))
  const winners = new Map<string, string>()
  return [...settingsFiles(run).reverse(), ...inExtensions].flatMap(({ origin, values, notRun }) =>
    keysAt(values, 'mcpServers').map((name) => {
      const other = winners.get(name)
      if (!notRun && other) {
        const reason = `${run.show(other)} has a server of the same name, and only one starts.`
        return { ...program('mcp-server', name, origin, { state: 'shadowed', reason }), other }
      }
      if (!notRun) winners.set(name, origin.path)
      return program('mcp-server', name, origin, notRun ?? whyNotStarted(run, name))
    }),
  )
}

/** Those that count, and the project's even where it is not trusted. */
function settingsFiles(run: Run): Declaring[] {
  const { layers, trust } = settingsOf(run)
  const own = projectSettings(run)
  const isProjects = (path: string): boolean => path === own && own !== personalSettings(run)
  const counted = layers.map(({ path, values }): Declaring => ({
    origin: { path, scope: isProjects(path) ? 'project' : 'personal' },
    values,
  }))
  if (!trust.refusal || !isProjects(own)) return counted
  const notRun = { state: 'untrusted', reason: trust.refusal } as const
  return [...counted, { origin: { path: own, scope: 'project' }, values: objectIn(run, own, parseJsonc).value, notRun }]
}

function whyNotStarted(run: Run, name: string): NotRun {
  const { layers, trust } = settingsOf(run)
  if (trust.refusal) return { state: 'untrusted', reason: `No MCP server starts here. ${trust.refusal}` }
  const allowed = settingIn(layers, 'mcp', 'allowed')
  if (allowed && Array.isArray(allowed.value) && !allowed.value.includes(name)) {
    return disabled(`\`mcp.allowed\` in ${run.show(allowed.path)} does not list it.`)
  }
  const store = inPersonal(run, 'mcp-server-enablement.json')
  const switches = readSettings(run, store, parseJson, 'This preview assumes that it turns no server off.')
  if (valueAt(switches, name, 'enabled') === false) return disabled(`${run.show(store)} turns it off.`)
  const excluded = listedIn(run, name, 'mcp', 'excluded')
  if (!excluded) relyOn(run, trust)
  return disabled(excluded)
}

function listedIn(run: Run, name: unknown, ...keys: string[]): string | undefined {
  const { path, value } = settingIn(settingsOf(run).layers, ...keys) ?? {}
  const isListed = path && stringsIn(value).some((each) => each === name)
  return isListed ? `${code(keys.join('.'))} in ${run.show(path)} lists it.` : undefined
}

function disabled(reason: string | undefined): NotRun {
  return reason ? { state: 'disabled', reason } : undefined
}
