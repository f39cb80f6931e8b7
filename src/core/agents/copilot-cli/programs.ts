// Hooks and MCP servers. Only their names are taken.
import { hooksIn, program, type Extra, type NotRun } from '../../agent-kit/extras'
import { objectIn } from '../../agent-kit/json-file'
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import type { Run } from '../../agent-kit/run'
import { chain } from '../../disk/paths'
import { isRecord, keysAt, stringsIn, valueAt } from '../../formats/json'
import { contentsOf, namedPaths } from './manifest'
import { configFolder, rootOf } from './places'
import {
  decidingLayer,
  layersOf,
  parseSettings,
  personalSettings,
  relyOnTrust,
  settingsFile,
  whyUntrusted,
} from './settings'

/** The events whose output is in the first request, in its own spelling and in Claude Code's. */
const EVENTS = ['sessionStart', 'SessionStart', 'userPromptSubmitted', 'UserPromptSubmit']

/** A file that may declare some. It is read unless its `values` are given. */
interface Declaring extends Pick<Extra, 'scope' | 'plugin'> {
  path: string
  values?: unknown
  notRun?: NotRun
}

export function hooks(run: Run): Extra[] {
  const inFolder = (folder: string): string[] =>
    run.files.sortedEntries(folder).flatMap(({ name }) => (name.endsWith('.json') ? run.path.join(folder, name) : []))
  const root = rootOf(run)
  const files: Declaring[] = [
    ...inFolder(run.path.join(configFolder(run), 'hooks')).map((path) => ({ path, scope: 'personal' as const })),
    ...inFolder(run.path.join(root, '.github', 'hooks')).map((path) => inProject(run, root, path)),
    ...layersOf(run).map(({ path, scope, values = {} }) =>
      scope === 'project' ? { ...inProject(run, root, path), values } : { path, scope, values },
    ),
    ...contentsOf(run).flatMap(({ plugin, folder }) =>
      firstThere(run, folder, 'hooks.json', 'hooks/hooks.json').map((path) => ({
        path,
        scope: plugin.scope,
        plugin: plugin.name,
        notRun: whyNotLoaded(plugin),
      })),
    ),
  ]
  // In the personal settings, this key was not seen to stop anything.
  const layer = decidingLayer(run, 'disableAllHooks')
  const allOff: NotRun =
    layer?.scope === 'project' && valueAt(layer.values, 'disableAllHooks') === true
      ? { state: 'disabled', reason: `\`disableAllHooks\` is true in ${run.show(layer.path)}.` }
      : undefined
  const events = (values: unknown): string[] => hooksIn(valueAt(values, 'hooks'), EVENTS).map(({ event }) => event)
  return files.flatMap((file) => declaredIn(run, 'hook', file, events, () => allOff))
}

export function servers(run: Run): Extra[] {
  const files: Declaring[] = [
    ...firstThere(run, configFolder(run), 'mcp-config.json').map((path) => ({ path, scope: 'personal' as const })),
    ...chain(run.path, rootOf(run), run.realCwd).flatMap((folder) =>
      firstThere(run, folder, '.mcp.json', '.github/mcp.json').map((path) => inProject(run, folder, path)),
    ),
    ...contentsOf(run).flatMap((contents) => {
      const { plugin, folder, manifest } = contents
      const origin = { scope: plugin.scope, plugin: plugin.name, notRun: whyNotLoaded(plugin) }
      const paths = new Set([
        ...firstThere(run, folder, '.mcp.json'),
        ...(namedPaths(run, contents, 'mcpServers') ?? []),
      ])
      return [...[...paths].map((path) => ({ ...origin, path })), ...(manifest ? [{ ...origin, ...manifest }] : [])]
    }),
  ]
  const leftOut = stringsIn(valueAt(personalSettings(run), 'disabledMcpServers'))
  const whyOff = (name: string): NotRun =>
    leftOut.includes(name)
      ? { state: 'disabled', reason: `\`disabledMcpServers\` in ${run.show(settingsFile(run))} names it.` }
      : undefined
  const names = (values: unknown): string[] =>
    keysAt(values, 'mcpServers').filter((name) => isRecord(valueAt(values, 'mcpServers', name)))
  return files.flatMap((file) => declaredIn(run, 'mcp-server', file, names, whyOff))
}

function declaredIn(
  run: Run,
  kind: 'hook' | 'mcp-server',
  { values, notRun, ...origin }: Declaring,
  namesIn: (values: unknown) => string[],
  whyOff: (name: string) => NotRun,
): Extra[] {
  const { value, error } = values === undefined ? objectIn(run, origin.path, parseSettings) : { value: values }
  if (error)
    return [program(kind, run.path.basename(origin.path), origin, notRun ?? { state: 'rejected', reason: error })]
  const found = namesIn(value).map((name) => program(kind, name, origin, notRun ?? whyOff(name)))
  if (origin.scope === 'project' && found.some(({ state }) => state === 'runs')) relyOnTrust(run)
  return found
}

function inProject(run: Run, folder: string, path: string): Declaring {
  const reason = whyUntrusted(run, folder)
  return { path, scope: 'project', notRun: reason ? { state: 'untrusted', reason } : undefined }
}

function firstThere(run: Run, folder: string, ...names: string[]): string[] {
  const paths = names.map((name) => run.path.join(folder, name))
  return paths.filter((at) => run.files.isPresent(at)).slice(0, 1)
}
