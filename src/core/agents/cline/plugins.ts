// Agent plugins bring skills. Code plugins are programs, which may have skills beside them.
import { program, type Extra, type Plugin } from '../../agent-kit/extras'
import { objectIn } from '../../agent-kit/json-file'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { walkFolder } from '../../agent-kit/walk-folder'
import { isWithin } from '../../disk/paths'
import { parseJson, stringsIn, valueAt } from '../../formats/json'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import { agentPluginFolder, codePluginPlaces, personalFolders, settingsFile } from './places'
import { headerOf } from './reading'

const SCHEMA = 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json'
const SKILL_KEYS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools']

const settingsOf = perRun((run) =>
  readSettings(run, settingsFile(run), parseJson, 'This preview assumes that it turns nothing off.'),
)

export const listInSettings = (run: Run, key: string): string[] => stringsIn(valueAt(settingsOf(run), key))

export const agentPlugins = perRun((run): Plugin[] => {
  const store = agentPluginFolder(run)
  const firstOf = new Map<string, string>()
  return run.files.sortedEntries(store).flatMap((entry): Plugin | [] => {
    const folder = run.path.join(store, entry.name)
    const manifest = run.path.join(folder, 'plugin.json')
    if (!run.files.isPresent(manifest)) return []
    const { value, error } = objectIn(run, manifest, parseJson)
    const name = typeof value?.name === 'string' && /^[a-z\d.-]{1,64}$/.test(value.name) ? value.name : undefined
    const plugin = { id: name ?? entry.name, name: name ?? entry.name, folder, scope: 'personal' } as const
    const failed = (reason: string): Plugin => ({ ...plugin, state: 'failed', reason })
    if (error !== undefined) return failed(error)
    if (!staysIn(run, folder, manifest)) return failed(`${run.show(manifest)} is a link that leaves the plugin.`)
    if (value.$schema !== SCHEMA) return failed(`${run.show(manifest)} needs ${code(`"$schema": "${SCHEMA}"`)}.`)
    if (!name)
      return failed(`${run.show(manifest)} needs a \`name\` of up to 64 small letters, digits, hyphens and dots.`)

    const first = firstOf.get(name)
    if (first) return { ...plugin, state: 'shadowed', reason: `${run.show(first)} has the same name, and wins.` }
    firstOf.set(name, folder)
    if (!listInSettings(run, 'disabledAgentPlugins').includes(name)) return { ...plugin, state: 'loaded' }
    const decidedIn = settingsFile(run)
    return {
      ...plugin,
      state: 'disabled',
      decidedIn,
      reason: `\`disabledAgentPlugins\` in ${run.show(decidedIn)} turns it off.`,
    }
  })
})

const staysIn = ({ files, path }: Run, folder: string, at: string): boolean =>
  isWithin(path, files.realPath(folder) ?? folder, files.realPath(at) ?? at)

/** Why an agent plugin's skill fails the check that only those get, if it does. */
export function strictFault(
  run: Run,
  { folder = '' }: Plugin,
  file: SourceFile,
  folderName: string,
): string | undefined {
  const { fields, name, fault } = headerOf(file)
  if (!staysIn(run, folder, file.path)) return 'It is reached by a link that leaves the plugin.'
  if (fault) return fault
  const unknown = Object.keys(fields).find((key) => !SKILL_KEYS.includes(key))
  if (unknown !== undefined) return `Cline does not allow the key ${code(unknown)} in a plugin’s skill.`
  if (name !== folderName) return 'In a plugin, its `name` must be that of its folder.'
  if (name.length > 64 || !/^[a-z\d]+(-[a-z\d]+)*$/.test(name)) {
    return 'In a plugin, its `name` must be up to 64 small letters, digits and single inner hyphens.'
  }
  const { length } = typeof fields.description === 'string' ? fields.description.trim() : ''
  return length < 1 || length > 1024 ? 'In a plugin, its `description` must have 1 to 1,024 characters.' : undefined
}

/** The packages, at any depth, whose `package.json` declares a plugin. */
export const codePlugins = perRun((run) => {
  const declares = (manifest: string): boolean =>
    valueAt(objectIn(run, manifest, parseJson).value, 'cline', 'plugins', 0) !== undefined
  const isPackage = (folder: string): boolean => declares(run.path.join(folder, 'package.json'))
  return codePluginPlaces(run).flatMap((place) =>
    walkFolder(run, place, {
      enters: ({ path, names }) =>
        !/^(\.|node_modules$)/.test(names.at(-1) ?? '') && !isPackage(run.path.dirname(path)),
    })
      .filter(({ path, names }) => names.at(-1) === 'package.json' && declares(path))
      .map(({ path }): Plugin & { folder: string } => {
        const folder = run.path.dirname(path)
        const name = run.path.basename(folder)
        return { id: name, name, folder, scope: scopeOf(run, place), state: 'loaded' }
      }),
  )
})

const scopeOf = (run: Run, place: string): Plugin['scope'] =>
  personalFolders(run).plugins.includes(place) ? 'personal' : 'project'

/** Those packages, and the plugins that are one script. */
export const extras = (run: Run): Extra[] => [
  ...codePlugins(run).map(({ name, folder, scope }) =>
    program('code', name, { path: run.path.join(folder, 'package.json'), scope, plugin: name }),
  ),
  ...codePluginPlaces(run).flatMap((place) =>
    run.files
      .sortedEntries(place)
      .filter(({ name }) => /\.[jt]s$/.test(name))
      .map(({ name }) => program('code', name, { path: run.path.join(place, name), scope: scopeOf(run, place) })),
  ),
]
