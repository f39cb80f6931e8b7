// A plugin is only code here. opencode has no switch for one, short of taking it away.
import { program, type Extra, type Plugin } from '../../agent-kit/extras'
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { isOverlong } from '../../agent-kit/settings-list'
import { valueAt } from '../../formats/json'
import { layersOf, showLayer, type Layer } from './config'
import { ownFolders, type OwnFolder } from './places'

interface Found {
  plugin: Plugin
  /** Its script, or the config that names it. */
  path?: string
}

const foundIn = perRun((run): Found[] => {
  const all = [
    ...layersOf(run).flatMap((layer) => inConfig(run, layer)),
    ...ownFolders(run).flatMap((folder) =>
      scriptsIn(run, folder, 'plugin', 'plugins').map((path): Found => {
        const id = run.place.show(path)
        const state = folder.off ? ({ state: 'disabled', reason: folder.off.reason } as const) : undefined
        return { path, plugin: { id, name: id, scope: folder.scope, state: 'loaded', ...state } }
      }),
    ),
  ]
  return [...new Map(all.map((each) => [each.plugin.id, each])).values()]
})

export const plugins = (run: Run): Plugin[] => foundIn(run).map(({ plugin }) => plugin)

/** Plugins, and the files that define tools. */
export function programs(run: Run): Extra[] {
  const inPlugins = foundIn(run).map(({ plugin, path }) =>
    program('code', plugin.name, { path, scope: plugin.scope, plugin: plugin.name }, whyNotLoaded(plugin)),
  )
  const tools = ownFolders(run).flatMap((folder) =>
    scriptsIn(run, folder, 'tools').map((path) => {
      const { scope, off } = folder
      return program('code', run.path.basename(path), { path, scope }, off && { state: 'disabled', reason: off.reason })
    }),
  )
  return [...inPlugins, ...tools]
}

function scriptsIn(run: Run, { path: top }: OwnFolder, ...names: string[]): string[] {
  return names
    .map((name) => run.path.join(top, name))
    .flatMap((folder) => run.files.sortedEntries(folder).map(({ name }) => run.path.join(folder, name)))
    .filter((at) => /\.[jt]s$/.test(at) && run.files.isFile(at))
}

function inConfig(run: Run, layer: Layer): Found[] {
  const { path, scope, values } = layer
  const where = showLayer(run, layer)
  const found = (id: string, fault?: string): Found => ({
    path,
    plugin: { id, name: id, scope, decidedIn: path, state: fault ? 'failed' : 'loaded', reason: fault },
  })
  const file = path ? run.place.show(path) : 'OPENCODE_CONFIG_CONTENT'
  const entries = valueAt(values, 'plugin') ?? []
  if (!Array.isArray(entries)) return [found(`plugin in ${file}`, `\`plugin\` in ${where} is not a list.`)]

  return entries.map((entry: unknown, index) => {
    // An entry may come with its options.
    const spec: unknown = Array.isArray(entry) ? entry[0] : entry
    const unnamed = `plugin ${index + 1} in ${file}`
    if (typeof spec !== 'string' || spec === '' || isOverlong(spec)) {
      return found(unnamed, `That entry of \`plugin\` in ${where} is neither a path nor a package’s name.`)
    }
    const at = pathOf(run, spec, path ? run.path.dirname(path) : run.realCwd)
    // Only a package's name is taken, because an address may hold a key.
    if (at === undefined) return found(/^(@[\w.-]+\/)?[\w.-]+(?=@|$)/.exec(spec)?.[0] ?? unnamed)
    return found(run.place.show(at), run.files.exists(at) ? undefined : `${where} names it, but it is not there.`)
  })
}

function pathOf({ path }: Run, spec: string, folder: string): string | undefined {
  if (spec.startsWith('file://')) {
    const written = spec.replace(/^file:\/\/(\/(?=[A-Za-z]:))?/, '')
    const decoded = written.replace(/(%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString())
    return path.resolve(folder, decoded)
  }
  return spec.startsWith('.') || path.isAbsolute(spec) ? path.resolve(folder, spec) : undefined
}
