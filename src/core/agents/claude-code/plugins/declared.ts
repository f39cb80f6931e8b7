import type { Extra } from '../../../agent-kit/extras'
import type { Run } from '../../../agent-kit/run'
import { isRecord } from '../../../formats/json'
import { readJson, type Json } from '../json-file'
import { loadedPlugins } from '.'
import { followed } from './components'
import { manifestFile, pathsIn } from './manifest'

/** A map of hooks or of servers, and where it is written. */
export interface Declared {
  origin: Pick<Extra, 'scope' | 'plugin'> & { path: string }
  map: unknown
}

const KINDS = {
  hooks: { file: 'hooks/hooks.json', what: 'hooks', unwrap: (json: Json) => json.hooks },
  mcpServers: { file: '.mcp.json', what: 'servers', unwrap: (json: Json) => json.mcpServers ?? json },
}

/** From each loaded plugin's default file, and from its manifest, whose key holds paths or the map itself. */
export function declaredInPlugins(run: Run, key: keyof typeof KINDS): Declared[] {
  const { file, what, unwrap } = KINDS[key]
  return loadedPlugins(run).flatMap((plugin) => {
    const originAt = (path: string): Declared['origin'] => ({ path, scope: plugin.scope, plugin: plugin.name })
    const value = plugin.manifest?.[key]
    const inFiles = followed(run, plugin, key, [file, ...pathsIn(value)]).map((path) => {
      const json = readJson(run, path, `Its ${what} are left out, and the rest of the plugin loads.`)
      return { origin: originAt(path), map: json && unwrap(json) }
    })
    const origin = originAt(manifestFile(run, plugin.folder ?? ''))
    return [
      ...inFiles,
      ...[value]
        .flat()
        .filter(isRecord)
        .map((map) => ({ origin, map })),
    ]
  })
}
