import type { Run } from '../../agent-kit/run'
import { isRecord, valueAt } from '../../formats/json'
import { matchesWildcards } from '../../formats/wildcards'
import { code } from '../../text/words'
import { primaryAgent } from './agent-files'
import { lastWith, merged, showLayer, type Layer } from './config'

type Tool = 'skill' | 'task'

interface Rule {
  /** Where it stands in the config. */
  keys: string[]
  pattern: string
  action: unknown
}

/** For the name of a skill or a sub-agent, the sentence that says which setting hides it from the primary agent. */
export function denials(run: Run, layers: readonly Layer[], tool: Tool): (name: string) => string | undefined {
  const config = merged(layers)
  const scopes = [[], ['agent', primaryAgent(run)]]
  function explain(keys: readonly string[]): string {
    const layer = lastWith(layers, ...keys)?.layer
    return `${code(keys.join('.'))}${layer ? ` in ${showLayer(run, layer)}` : ''} hides it.`
  }

  const rules = scopes.flatMap((scope) => {
    const keys = [...scope, 'tools', tool]
    const isOn = valueAt(config, ...keys)
    // `permission.skill` takes the place of `tools.skill`, rather than adding to it.
    const counts = typeof isOn === 'boolean' && valueAt(config, ...scope, 'permission', tool) === undefined
    const switches: Rule[] = counts ? [{ keys, pattern: '*', action: isOn ? 'allow' : 'deny' }] : []
    return [...switches, ...rulesAt(config, [...scope, 'permission'], tool)]
  })
  return (name) => {
    const rule = rules.findLast(({ pattern }) => matches(pattern, name))
    return rule?.action === 'deny' ? explain(rule.keys) : undefined
  }
}

/** A tool's name is a pattern too, and a plain action stands for every pattern. */
function rulesAt(config: unknown, keys: string[], tool: Tool): Rule[] {
  const expand = (at: string[], value: unknown): Rule[] =>
    isRecord(value)
      ? Object.entries(value).map(([pattern, action]) => ({ keys: [...at, pattern], pattern, action }))
      : typeof value === 'string'
        ? [{ keys: at, pattern: '*', action: value }]
        : []
  return expand(keys, valueAt(config, ...keys))
    .filter(({ pattern }) => matches(pattern, tool))
    .flatMap((rule) => expand(rule.keys, rule.action))
}

const matches = (pattern: string, name: string): boolean => matchesWildcards(pattern, name, '?')
