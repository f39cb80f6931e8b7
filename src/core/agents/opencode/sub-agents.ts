import type { Extra, NotRun } from '../../agent-kit/extras'
import type { Run } from '../../agent-kit/run'
import { keysAt, valueAt } from '../../formats/json'
import { localeOrder } from '../../text/order'
import { isAgentFile, primaryLayers, withAgentFiles } from './agent-files'
import { lastWith, showLayer, type Layer } from './config'
import { denials } from './permission'

const BUILT_IN_PRIMARY = ['build', 'plan', 'compaction', 'title', 'summary']
const BUILT_IN = [...BUILT_IN_PRIMARY, 'general', 'explore']
const NO_DESCRIPTION = 'This subagent should only be called manually by the user.'

export function subAgents(run: Run): Extra[] {
  const layers = withAgentFiles(run)
  const definitions = new Map<string, Layer[]>()
  for (const layer of layers) {
    for (const name of keysAt(layer.values, 'agent')) definitions.set(name, [...(definitions.get(name) ?? []), layer])
  }
  const whyDenied = denials(run, primaryLayers(run), 'task')
  const defined = [...definitions].flatMap(([name, own]) => itemsOf(run, name, own, whyDenied(name)))
  const unused = layers
    .filter(isAgentFile)
    .flatMap(({ name, path, scope, unused }): Extra | [] =>
      unused ? { kind: 'sub-agent', name, path, scope, ...unused } : [],
    )
  return [...defined.sort((a, b) => localeOrder(a.name, b.name)), ...unused]
}

/** The definitions of one name are merged. The item belongs to the one that gives the description. */
function itemsOf(run: Run, name: string, layers: readonly Layer[], denial: string | undefined): Extra[] {
  const described = lastWith(layers, 'agent', name, 'description')
  const main = described?.layer ?? layers.at(-1)
  // A built-in agent's own description is no text of the user's.
  if (!main || (!described && BUILT_IN.includes(name))) return []

  const description = described?.value ?? NO_DESCRIPTION
  const item = { kind: 'sub-agent', name, path: main.path, scope: main.scope } as const
  const others = layers
    .filter((layer) => layer !== main && (isAgentFile(layer) || valueAt(layer.values, 'agent', name, 'description')))
    .map(({ path, scope }): Extra => {
      const reason = `opencode merges it key by key with ${showLayer(run, main)}, so it has no entry of its own.`
      return { ...item, path, scope, state: 'shadowed', other: main.path, reason }
    })
  if (typeof description !== 'string') {
    const reason = 'Its `description` is not text. What opencode does about that is not known.'
    return [{ ...item, state: 'rejected', reason }, ...others]
  }
  const unlisted = whyUnlisted(run, name, layers) ?? (denial ? { state: 'disabled', reason: denial } : undefined)
  const outcome = unlisted ?? { state: 'offered', entry: `- ${name}: ${description}` }
  return [{ ...item, description, ...outcome }, ...others]
}

function whyUnlisted(run: Run, name: string, layers: readonly Layer[]): NotRun {
  const disable = lastWith(layers, 'agent', name, 'disable')
  if (disable?.value === true) {
    return { state: 'disabled', reason: `${showLayer(run, disable.layer)} gives it \`disable: true\`.` }
  }
  const mode = lastWith(layers, 'agent', name, 'mode')
  if (mode ? mode.value !== 'primary' : !BUILT_IN_PRIMARY.includes(name)) return undefined
  return { state: 'explicit', reason: 'It is a primary agent: you can switch to it, but the model is not told of it.' }
}
