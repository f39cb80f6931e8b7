import type { Run } from '../../agent-kit/run'
import { isRecord, valueAt } from '../../formats/json'
import { matchesWildcards } from '../../formats/wildcards'
import { code } from '../../text/words'
import { merged, showLayer, type Layer } from './config'

interface Rule {
  /** Where it stands in the config. */
  keys: string[]
  pattern: string
  action: unknown
}

/** For a skill's name, the sentence that says which setting hides it from the agent that opencode starts with. */
export function denials(run: Run, layers: readonly Layer[]): (name: string) => string | undefined {
  const config = merged(layers)
  const chosen = valueAt(config, 'default_agent')
  const scopes = [[], ['agent', typeof chosen === 'string' ? chosen : 'build']]
  function explain(keys: readonly string[]): string {
    const layer = layers.findLast(({ values }) => valueAt(values, ...keys) !== undefined)
    return `${code(keys.join('.'))}${layer ? ` in ${showLayer(run, layer)}` : ''} hides it.`
  }

  const rules = scopes.flatMap((scope) => {
    const tool = [...scope, 'tools', 'skill']
    const isOn = valueAt(config, ...tool)
    // `permission.skill` takes the place of `tools.skill`, rather than adding to it.
    const counts = typeof isOn === 'boolean' && valueAt(config, ...scope, 'permission', 'skill') === undefined
    const switches: Rule[] = counts ? [{ keys: tool, pattern: '*', action: isOn ? 'allow' : 'deny' }] : []
    return [...switches, ...rulesAt(config, [...scope, 'permission'])]
  })
  return (name) => {
    const rule = rules.findLast(({ pattern }) => matches(pattern, name))
    return rule?.action === 'deny' ? explain(rule.keys) : undefined
  }
}

/** A tool's name is a pattern too, and a plain action stands for every pattern. */
function rulesAt(config: unknown, keys: string[]): Rule[] {
  const expand = (at: string[], value: unknown): Rule[] =>
    isRecord(value)
      ? Object.entries(value).map(([pattern, action]) => ({ keys: [...at, pattern], pattern, action }))
      : typeof value === 'string'
        ? [{ keys: at, pattern: '*', action: value }]
        : []
  return expand(keys, valueAt(config, ...keys))
    .filter(({ pattern }) => matches(pattern, 'skill'))
    .flatMap((tool) => expand(tool.keys, tool.action))
}

const matches = (pattern: string, name: string): boolean => matchesWildcards(pattern, name, '?')
