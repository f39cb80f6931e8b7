import { program, type Extra, type NotRun } from '../../agent-kit/extras'
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import type { Run } from '../../agent-kit/run'
import { isRecord, keysAt, valueAt } from '../../formats/json'
import { setting } from './config'
import { countedLayers, layersOf } from './layers'
import { objectAt, pathsIn } from './manifest'
import { pluginsOf, type Installed } from './plugins'

export function servers(run: Run): Extra[] {
  return [...inConfigs(run), ...pluginsOf(run).flatMap((installed) => inPlugin(run, installed))]
}

/** Tables of one name are merged, so they make one server. */
function inConfigs(run: Run): Extra[] {
  const seen = new Set<string>()
  return layersOf(run).flatMap(({ path, scope, value, untrusted }) =>
    keysAt(value, 'mcp_servers').flatMap((name) => {
      if (untrusted) return program('mcp-server', name, { path, scope }, { state: 'untrusted', reason: untrusted })
      if (seen.has(name)) return []
      seen.add(name)
      return program('mcp-server', name, { path, scope }, turnedOff(run, 'mcp_servers', name))
    }),
  )
}

function inPlugin(run: Run, { plugin, manifest }: Installed): Extra[] {
  if (!manifest) return []
  const origin = { scope: plugin.scope, plugin: plugin.name }
  const named = (path: string, value: unknown): Extra[] => {
    const map = valueAt(value, 'mcpServers') ?? value
    return keysAt(map)
      .filter((name) => isRecord(valueAt(map, name)))
      .map((name) => {
        const notRun = whyNotLoaded(plugin) ?? turnedOff(run, 'plugins', plugin.id, 'mcp_servers', name)
        return program('mcp-server', name, { ...origin, path }, notRun)
      })
  }
  const given = valueAt(manifest.value, 'mcpServers')
  if (isRecord(given)) return named(manifest.path, given)
  return pathsIn(run, manifest.folder, given, '.mcp.json')
    .filter((path) => run.files.isPresent(path))
    .flatMap((path) => {
      const { value, error } = objectAt(run, path)
      if (error === undefined) return named(path, value)
      const notRun = whyNotLoaded(plugin) ?? { state: 'rejected', reason: error }
      return program('mcp-server', run.path.basename(path), { ...origin, path }, notRun)
    })
}

function turnedOff(run: Run, ...table: string[]): NotRun {
  const enabled = setting(countedLayers(run), ...table, 'enabled')
  return enabled?.value === false ? { state: 'disabled', reason: `${run.show(enabled.path)} turns it off.` } : undefined
}
