import { program, type Extra } from '../../agent-kit/extras'
import type { Run } from '../../agent-kit/run'
import { keysAt } from '../../formats/json'
import { code } from '../../text/words'
import { primaryAgent, primaryLayers } from './agent-files'
import { lastWith, layersOf, merged, showLayer } from './config'
import { programs } from './plugins'
import { subAgents } from './sub-agents'

export function extras(run: Run): Extra[] {
  return [...basePrompt(run), ...references(run), ...subAgents(run), ...programs(run), ...servers(run)]
}

function basePrompt(run: Run): Extra[] {
  const primary = primaryAgent(run)
  const prompt = lastWith(primaryLayers(run), 'agent', primary, 'prompt')
  if (typeof prompt?.value !== 'string' || prompt.value === '') return []
  const { path, scope } = prompt.layer
  const reason = `opencode starts with ${code(primary)}, whose prompt takes the place of the built-in one.`
  const name = `prompt of ${primary}`
  return [{ kind: 'setting', name, path, scope, state: 'sent', reason, entry: prompt.value, replacesPrompt: true }]
}

function references(run: Run): Extra[] {
  const layers = layersOf(run)
  const reason = 'opencode lists its name, path and description, in lines whose exact form is not known.'
  return keysAt(merged(layers), 'references').flatMap((name): Extra | [] => {
    const described = lastWith(layers, 'references', name, 'description')
    if (typeof described?.value !== 'string') return []
    const { path, scope } = described.layer
    return { kind: 'setting', name: `references.${name}`, path, scope, state: 'sent', reason }
  })
}

function servers(run: Run): Extra[] {
  const layers = layersOf(run)
  return keysAt(merged(layers), 'mcp').flatMap((name) => {
    const enabled = lastWith(layers, 'mcp', name, 'enabled')
    const layer = (enabled ?? lastWith(layers, 'mcp', name))?.layer
    if (!layer) return []
    const off = { state: 'disabled', reason: `${showLayer(run, layer)} turns it off.` } as const
    const origin = { path: layer.path, scope: layer.scope }
    return program('mcp-server', name, origin, enabled?.value === false ? off : undefined)
  })
}
