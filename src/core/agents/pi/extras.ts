import { program, type Extra, type NotRun } from '../../agent-kit/extras'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { expandHome } from '../../disk/paths'
import { keysAt, stringsIn, valueAt } from '../../formats/json'
import { packageFiles } from './package-files'
import { packagesOf } from './packages'
import type { Found } from './search'
import { jsonOf, layersOf, peekJson, type Layer } from './settings'
import { isPath, skillRules } from './skill-rules'

const REWRITES =
  'pi runs this code, which can rewrite the whole system prompt in ways that cannot be known from your files.'

export function extensions(run: Run): Extra[] {
  const extension = (path: string, origin: Pick<Extra, 'scope' | 'plugin'>, notRun: NotRun): Extra => {
    const { name, dir } = run.path.parse(path)
    const state = notRun ?? { state: 'runs', reason: REWRITES }
    return program('code', name === 'index' ? run.path.basename(dir) : name, { path, ...origin }, state)
  }
  const own = layersOf(run).flatMap((layer) =>
    inLayer(run, layer).map(({ path, notRun }) => extension(path, { scope: layer.scope }, notRun)),
  )
  const packaged = packagesOf(run).flatMap((from) => {
    const origin = { scope: from.plugin.scope, plugin: from.plugin.name }
    const files = packageFiles(run, from, 'extensions', (at) => extensionsAt(run, at))
    return files.map(({ path, barred }) => extension(path, origin, barred))
  })
  return [...own, ...packaged]
}

function inLayer(run: Run, { folder, settings, values, untrusted }: Layer): { path: string; notRun: NotRun }[] {
  const entries = stringsIn(valueAt(values, 'extensions'))
  const whyOff = skillRules(run, settings, entries, { key: 'extensions' })
  const pathsAt = (at: string): string[] => extensionsAt(run, run.path.resolve(folder, at)).map(({ path }) => path)
  const listed = new Set(entries.filter(isPath).flatMap((entry) => pathsAt(expandHome(run.path, run.home, entry))))
  return [...new Set([...listed, ...pathsAt('extensions')])].map((path) => {
    if (untrusted) return { path, notRun: { state: 'untrusted', reason: untrusted } }
    const reason = whyOff({ path, base: folder, isListed: listed.has(path) })
    return { path, notRun: reason ? { state: 'disabled', reason } : undefined }
  })
}

/** A script, a folder with an index, or a folder of those two. */
function extensionsAt(run: Run, at: string): Found[] {
  const scriptAt = (path: string): string | undefined =>
    [path, run.path.join(path, 'index.ts'), run.path.join(path, 'index.js')].find(
      (file) => /\.[jt]s$/.test(file) && run.files.isFile(file),
    )
  const single = scriptAt(at)
  if (single) return [{ path: single }]
  return run.files
    .sortedEntries(at)
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .flatMap(({ name }) => scriptAt(run.path.join(at, name)) ?? [])
    .map((path) => ({ path }))
}

export function servers(run: Run): Extra[] {
  return layersOf(run).flatMap(({ folder, scope, untrusted }) => {
    const path = run.path.join(folder, 'mcp.json')
    const file = untrusted ? undefined : run.read(path, { role: 'settings' })
    const effect = 'This preview leaves out its servers.'
    const value = file ? readSettings(run, path, () => jsonOf(file), effect) : peekJson(run, path)
    return keysAt(value, 'mcpServers').map((name) => {
      const isOff = valueAt(value, 'mcpServers', name, 'enabled') === false
      const off: NotRun = isOff ? { state: 'disabled', reason: `${run.show(path)} turns it off.` } : undefined
      return program('mcp-server', name, { path, scope }, untrusted ? { state: 'untrusted', reason: untrusted } : off)
    })
  })
}
