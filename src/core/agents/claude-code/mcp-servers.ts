import { program, type Extra, type NotRun } from '../../agent-kit/extras'
import { walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import { isRecord, stringsIn } from '../../formats/json'
import { entriesIn, readJson } from './json-file'
import { firstFew } from './limits'
import { declaredInPlugins, type Declared } from './plugins/declared'
import { settingsOf, type Setting } from './settings'

const PENDING =
  'It adds text that cannot be known from your files. You have not approved it, but print mode starts it all the same.'

export function mcpServers(run: Run): Extra[] {
  const settings = settingsOf(run)
  const { state } = settings.places
  const inState = (map: unknown): Declared => ({ origin: { path: state, scope: 'personal' }, map })
  const inFolders = walkUp(run, run.realCwd).map((folder): Declared => {
    const path = run.path.join(folder, '.mcp.json')
    return {
      origin: { path, scope: 'project' },
      map: readJson(run, path, 'This preview ignores the file.')?.mcpServers,
    }
  })
  // For one name, the first wins.
  const all = [
    inState(settings.inProjectState('mcpServers')),
    ...inFolders,
    inState(settings.inState('mcpServers')),
    ...declaredInPlugins(run, 'mcpServers'),
  ].flatMap(({ origin, map }) =>
    entriesIn(map)
      .filter(([, server]) => isRecord(server))
      .map(([name]) => ({ origin, name: origin.plugin === undefined ? name : `plugin:${origin.plugin}:${name}` })),
  )

  const disabled = new Set(stringsIn(settings.inProjectState('disabledMcpServers')))
  const winners = new Map<string, string>()
  return firstFew(run, 'MCP servers', all).map(({ origin, name }): Extra => {
    const server = (notRun?: NotRun): Extra => program('mcp-server', name, origin, notRun)
    const off = (path: string, key: string): Extra =>
      server({ state: 'disabled', reason: `${run.show(path)} names it under \`${key}\`.` })
    const needsApproval = origin.scope === 'project' && origin.plugin === undefined
    const rejection = needsApproval && everywhere(run, 'disabledMcpjsonServers').find((list) => names(list, name))
    if (rejection) return off(rejection.path, 'disabledMcpjsonServers')

    const other = winners.get(name)
    if (other)
      return { ...server({ state: 'shadowed', reason: `A server of this name in ${run.show(other)} wins.` }), other }
    winners.set(name, origin.path)
    if (disabled.has(name)) return off(state, 'disabledMcpServers')
    return needsApproval && !isApproved(run, name) ? { ...server(), reason: PENDING } : server()
  })
}

/** A key in each settings file, and in what `.claude.json` keeps for the project. */
function everywhere(run: Run, key: string): Setting[] {
  const settings = settingsOf(run)
  return [...settings.getAll(key), { path: settings.places.state, value: settings.inProjectState(key) }]
}

function names({ value }: Setting, name: string): boolean {
  return Array.isArray(value) && value.includes(name)
}

function isApproved(run: Run, name: string): boolean {
  const settings = settingsOf(run)
  const counts = ({ path }: Setting): boolean => settings.isTrusted || settings.scopeOf(path) === 'personal'
  return (
    everywhere(run, 'enabledMcpjsonServers').some((list) => counts(list) && names(list, name)) ||
    everywhere(run, 'enableAllProjectMcpServers').some((all) => counts(all) && all.value === true)
  )
}
