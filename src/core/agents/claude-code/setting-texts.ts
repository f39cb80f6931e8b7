// Settings that put text in the request.
import type { Extra } from '../../agent-kit/extras'
import type { Run } from '../../agent-kit/run'
import { code } from '../../text/words'
import { bodyOf, type Definition } from './definitions'
import { entriesIn, readJson, textIn } from './json-file'
import { loadedPlugins } from './plugins'
import { followed } from './plugins/components'
import { settingsOf } from './settings'

const BUILT_IN_AGENTS = ['claude', 'Explore', 'general-purpose', 'Plan', 'statusline-setup']
const WORDS_UNKNOWN = 'whose own words are not known, and are not counted.'

type Origin = Pick<Extra, 'path' | 'scope' | 'plugin'>

export function settingTexts(run: Run, subAgents: readonly Definition[]): Extra[] {
  return [...mainAgent(run, subAgents), ...language(run), ...attribution(run)]
}

function originOf(run: Run, path: string): Origin {
  return { path, scope: settingsOf(run).scopeOf(path) }
}

function language(run: Run): Extra[] {
  const setting = settingsOf(run).get('language')
  const entry = textIn(setting?.value)
  if (!setting || entry === undefined) return []
  const reason = `It is sent inside a fixed \`# Language\` paragraph, ${WORDS_UNKNOWN}`
  return [{ kind: 'setting', name: 'language', ...originOf(run, setting.path), state: 'sent', entry, reason }]
}

function attribution(run: Run): Extra[] {
  const all = settingsOf(run).getAll('attribution')
  const merged = new Map(all.flatMap(({ value }) => entriesIn(value)))
  const entry = [...merged.values()].flatMap((value) => textIn(value) ?? []).join('\n')
  const last = all.at(-1)
  if (!last || entry === '') return []
  const reason = `It is sent inside a reminder in the first message, ${WORDS_UNKNOWN}`
  return [{ kind: 'setting', name: 'attribution', ...originOf(run, last.path), state: 'sent', entry, reason }]
}

/** The setting `agent`, from the settings files or else from a plugin's. */
function mainAgent(run: Run, subAgents: readonly Definition[]): Extra[] {
  const setting = settingsOf(run).get('agent')
  const inPlugins = loadedPlugins(run).flatMap((plugin) =>
    followed(run, plugin, 'settings', ['settings.json']).map((path) => {
      const value = readJson(run, path, 'This preview ignores the file.')?.agent
      return { value, origin: { path, scope: plugin.scope, plugin: plugin.name } }
    }),
  )
  const [choice, ...others] = [
    ...(setting ? [{ value: setting.value, origin: originOf(run, setting.path) }] : []),
    ...inPlugins,
  ].filter(({ value }) => textIn(value))
  const name = textIn(choice?.value)
  if (!choice || name === undefined) return []
  if (others.length > 0) run.warn('A plugin and another file both set `agent`. Which of them wins was not observed.')

  const base = { kind: 'setting', name: 'agent', ...choice.origin } as const
  const named = (wanted: string): Definition | undefined =>
    subAgents.find(({ extra }) => extra.name === wanted && extra.state === 'offered')
  const { plugin } = choice.origin
  const file = (named(name) ?? (plugin ? named(`${plugin}:${name}`) : undefined))?.file
  if (file) {
    const reason = `The body of ${run.show(file.path)} replaces the system prompt.`
    return [{ ...base, state: 'sent', entry: bodyOf(file), replacesPrompt: true, reason }]
  }
  if (BUILT_IN_AGENTS.includes(name)) {
    const reason = `The prompt of the built-in ${code(name)} replaces the system prompt. It cannot be known from your files.`
    return [{ ...base, state: 'runs', replacesPrompt: true, reason }]
  }
  const reason = `No sub-agent named ${code(name)} is offered here. What Claude Code does then was not observed.`
  return [{ ...base, state: 'skipped', reason }]
}
