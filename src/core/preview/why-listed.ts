// What becomes of the files that are not guidance: skills, sub-agents, styles, settings and the rest of a plugin.
import type { Extra } from '../agent-kit/extras'
import type { Skill, Verdict } from '../agent-kit/types'
import { notRead } from '../agent-kit/verdicts'
import { kindOf } from '../agents/names'
import { isWithin } from '../disk/paths'
import { code, count, list } from '../text/words'
import type { AgentView } from './agent-view'
import { definitionAt, KIND_NAMES, type Definition } from './definitions'

export interface ListedVerdict extends Verdict {
  /** The part of it that is sent at the start. */
  entry?: string
}

const REDUCED = { 'name-only': 'skill, by name only', cut: 'skill, description cut', nothing: 'skill not listed' }
const PROGRAMS = { hook: 'hook', 'mcp-server': 'MCP server', code: 'program' }

// A search asks about a file once for each match in it.
const verdicts = new WeakMap<AgentView, Map<string, ListedVerdict | undefined>>()

/** Undefined for a file that is none of those. */
export function listedVerdict(view: AgentView, path: string): ListedVerdict | undefined {
  const known = verdicts.get(view) ?? new Map<string, ListedVerdict | undefined>()
  verdicts.set(view, known)
  if (!known.has(path)) known.set(path, verdictOn(view, path))
  return known.get(path)
}

function verdictOn(view: AgentView, path: string): ListedVerdict | undefined {
  const { files } = view.place
  const real = files.realPath(path) ?? path
  const isThis = (each: { path?: string }): boolean =>
    each.path !== undefined && (files.realPath(each.path) ?? each.path) === real
  const skills = view.skills().found.filter(isThis)
  const skill = skills.find(({ state }) => state === 'offered') ?? skills[0]
  if (skill) return skillVerdict(skill)
  const source = view.sourceAt(path)
  // Guidance may import a sub-agent's file, and then sends it whole.
  if (source?.fate === 'sent' || source?.fate === 'cut') return undefined
  const definition = definitionAt(view, path)
  if (definition) return definitionVerdict(view, definition)
  if (source) return undefined
  return (
    settingsVerdict(view.extras().extras.filter(isThis)) ??
    quietSettings(view, real) ??
    pluginVerdict(view, real) ??
    unusedPluginFile(view, real) ??
    unsearched(view, path)
  )
}

const fromPlugin = (plugin: string | undefined): string =>
  plugin === undefined ? '' : ` of the plugin ${code(plugin)}`

function skillVerdict({ name, state, reason = '', listed, plugin, entry }: Skill): ListedVerdict {
  if (state !== 'offered') return notRead(listed ? REDUCED[listed] : 'skill not offered', reason)
  const what = `It is the skill ${code(name)}${fromPlugin(plugin)}, whose text arrives only when the skill is used.`
  if (!listed) return { fate: 'listed', label: 'skill, on demand', reason: `${what} ${reason}`.trim(), entry }
  return { fate: 'listed', label: REDUCED[listed], reason: `${what} ${reason}`.trim(), entry }
}

function definitionVerdict({ agent }: AgentView, definition: Definition): ListedVerdict {
  const { kind, name, state, reason = '', plugin, entry, other } = definition
  const what = `It is the ${KIND_NAMES[kind]} ${code(name)}${fromPlugin(plugin)}.`
  if (state === 'sent') return { fate: 'sent', label: 'output style, sent', reason: `${what} ${reason}`.trim(), entry }
  if (state === 'offered') {
    const when = `${agent.name} lists it at the start, and its text goes only to the sub-agent, when that runs.`
    return { fate: 'listed', label: 'sub-agent, on demand', reason: `${what} ${when}`, entry }
  }
  const label = kind === 'sub-agent' ? 'sub-agent not offered' : 'output style not used'
  return { ...notRead(label, `${what} ${reason}`), other }
}

function settingsVerdict(extras: readonly Extra[]): Verdict | undefined {
  if (extras.length === 0) return undefined
  const programs = Object.entries(PROGRAMS).flatMap(([kind, noun]) => {
    const total = extras.filter((each) => each.kind === kind && each.state === 'runs').length
    return total > 0 ? count(total, noun) : []
  })
  const sent = extras.flatMap(({ name, entry }) => (entry === undefined ? [] : code(name)))
  const sentences = [
    ...(sent.length > 0 ? [`It gives ${list(sent)}, which the model gets at the start.`] : []),
    ...(programs.length > 0 ? [`It turns on ${list(programs)}, whose text cannot be known from your files.`] : []),
  ]
  if (sentences.length === 0) return notRead('settings not used', extras[0]?.reason ?? '')
  return { fate: 'listed', label: 'settings', reason: sentences.join(' ') }
}

function quietSettings({ agent, run, place }: AgentView, real: string): Verdict | undefined {
  const slashed = real.replaceAll(place.path.sep, '/')
  const isSettings =
    agent.names.settings?.some((name) => slashed.endsWith(`/${name}`)) ||
    agent.personal(run).some(({ path, role }) => role === 'settings' && place.files.realPath(path) === real)
  if (!isSettings) return undefined
  return notRead(
    'settings',
    `It is a settings file of ${agent.name}’s, and Foreword finds no text in it that is sent from here.`,
  )
}

/** A plugin that does not load may not be looked into at all. */
function pluginVerdict(view: AgentView, real: string): Verdict | undefined {
  const { files, path, project } = view.place
  const holders = view.extras().plugins.filter(({ folder }) => {
    const top = folder && files.realPath(folder)
    return top && isWithin(path, top, real) && !isWithin(path, top, project)
  })
  const plugin = holders.find(({ state }) => state === 'loaded') ?? holders[0]
  if (!plugin) return undefined
  const what = `It is part of the plugin ${code(plugin.id)}`
  return plugin.state === 'loaded'
    ? notRead('in a plugin', `${what}, which loads. ${view.agent.name} sends none of this file’s text at the start.`)
    : notRead('plugin not loaded', `${what}, which does not load. ${plugin.reason ?? ''}`)
}

/** Agents keep old versions, clones of marketplaces and their records beside the plugins in use. */
function unusedPluginFile(view: AgentView, real: string): Verdict | undefined {
  const { agent, run, place } = view
  const { files, path } = place
  const stores = [
    ...agent.personal(run).flatMap((own) => (own.kind === 'plugins' ? own.path : [])),
    ...(agent.names.plugins ?? []).map((folder) => path.join(place.cwd, folder)),
  ]
  const store = stores.flatMap((at) => files.realPath(at) ?? []).find((at) => isWithin(path, at, real))
  if (store === undefined) return undefined
  const where = `It is in ${run.show(store)}, where ${agent.name} keeps plugins, but is part of none that it uses here.`
  const folders = path.relative(store, path.dirname(real)).split(path.sep)
  const inUse = view.extras().plugins.find(({ name, state }) => state === 'loaded' && folders.includes(name))
  const instead = inUse?.folder ? ` It takes ${code(inUse.id)} from ${run.show(inUse.folder)}.` : ''
  return notRead('in no plugin in use', where + instead)
}

function unsearched({ agent, place, run }: AgentView, path: string): Verdict | undefined {
  const kind = kindOf(path.replaceAll(place.path.sep, '/'))
  if (kind === 'skill') {
    const isPersonal = !isWithin(place.path, place.project, path)
    const own = isPersonal
      ? agent.personal(run).flatMap((each) => (each.kind === 'skills' ? run.show(each.path) : []))
      : agent.names.skills.map(code)
    const folder = run.show(place.path.dirname(place.path.dirname(path)))
    const instead = own.length > 0 ? ` ${isPersonal ? 'Personal' : 'A project’s'} skills go in ${list(own, 'or')}.` : ''
    const reason = `${agent.name} does not look for skills in ${folder} when started in this folder.${instead}`
    return notRead('skill not offered', reason)
  }
  if (kind !== 'sub-agent' && kind !== 'output-style') return undefined
  const noun = KIND_NAMES[kind]
  const isModelled = (kind === 'sub-agent' ? agent.names.subAgents : agent.names.styles) !== undefined
  return isModelled
    ? notRead('not searched', `${agent.name} does not look for ${noun}s there when started in this folder.`)
    : notRead('not known', `Foreword knows of no ${noun}s for ${agent.name}.`)
}
