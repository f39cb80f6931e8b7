import { perRun } from '../../../agent-kit/per-run'
import type { Run } from '../../../agent-kit/run'
import { isRecord, valueAt } from '../../../formats/json'
import { code } from '../../../text/words'
import { listIn, openJson, readJson, textIn, type Json } from '../json-file'
import { pathFrom } from '../limits'
import { settingsOf } from '../settings'
import { failure, type Fault } from './types'

export interface Marketplace {
  /** Why none of its plugins load. */
  fault?: Fault
  folder?: string
  /** Its plugins are read where they lie, not from a cached copy. */
  isLocal?: boolean
  entries?: Map<unknown, Json>
  pluginRoot?: string
}

const MOVED_BY = 'CLAUDE_CODE_PLUGIN_CACHE_DIR'

export function pluginsFolder(run: Run): string {
  return folderAt(run, settingsOf(run).variable(MOVED_BY))
}

/** Leaves a project's settings out of it, so that a clone cannot pass off any folder as one of the user's own. */
export function personalPluginsFolder(run: Run): string {
  const settings = settingsOf(run)
  return folderAt(run, settings.getIn(settings.personalFile, 'env', MOVED_BY) ?? run.env[MOVED_BY])
}

function folderAt(run: Run, moved: unknown): string {
  return pathFrom(run, run.realCwd, moved) ?? run.path.join(settingsOf(run).places.config, 'plugins')
}

const registryOf = perRun((run) => {
  const path = run.path.join(pluginsFolder(run), 'known_marketplaces.json')
  const known = readJson(run, path, 'This preview takes no marketplace from it.')
  return { path, known, opened: new Map<string, Marketplace>() }
})

export function marketplaceNamed(run: Run, name: string): Marketplace {
  const { opened } = registryOf(run)
  let marketplace = opened.get(name)
  if (!marketplace) opened.set(name, (marketplace = withCatalogue(run, registered(run, name) ?? declared(run, name))))
  return marketplace
}

function registered(run: Run, name: string): Marketplace | undefined {
  const record = valueAt(registryOf(run).known, name)
  const kind = textIn(valueAt(record, 'source', 'source'))
  const folder = pathFrom(run, run.realCwd, valueAt(record, 'installLocation'))
  if (!kind || !folder || !textIn(valueAt(record, 'lastUpdated'))) return undefined
  return { folder, isLocal: kind === 'directory' || kind === 'file' }
}

/** A marketplace that is not registered, and that settings may name. */
function declared(run: Run, name: string): Marketplace {
  const settings = settingsOf(run)
  const all = settings.getAll('extraKnownMarketplaces', name, 'source')
  const setting = all.find(({ path }) => settings.scopeOf(path) === 'personal') ?? all.at(-1)
  const its = `Its marketplace, ${code(name)},`
  if (!setting) {
    const { path, known } = registryOf(run)
    const error = openJson(run, path)?.error
    if (error) return { fault: failure(`${its} cannot be looked up in ${run.show(path)}: ${error}.`) }
    const reason =
      valueAt(known, name) === undefined
        ? `${its} is not registered in ${run.show(path)}.`
        : `${its} needs \`source\`, \`installLocation\` and \`lastUpdated\` in ${run.show(path)}.`
    return { fault: failure(reason) }
  }

  const isPersonal = settings.scopeOf(setting.path) === 'personal'
  const base = isPersonal ? run.realCwd : run.path.resolve(setting.path, '..', '..')
  const isLocal = valueAt(setting.value, 'source') === 'directory'
  const folder = isLocal ? pathFrom(run, base, valueAt(setting.value, 'path')) : undefined
  if (isPersonal && folder) return { folder, isLocal }

  const only = `${its} is only declared in ${run.show(setting.path)}`
  if (isPersonal) return { fault: failure(`${only}, not as a folder, and is not registered yet.`) }
  const fault: Fault = settings.isTrusted
    ? failure(`${only}. The next session registers it, and its plugins load from the one after.`)
    : { state: 'untrusted', reason: `${only}, and you have not trusted this folder.` }
  return { folder, isLocal, fault }
}

function withCatalogue(run: Run, marketplace: Marketplace): Marketplace {
  if (marketplace.folder === undefined) return marketplace
  const at = run.path.join(marketplace.folder, '.claude-plugin', 'marketplace.json')
  const { value, error = 'there is no such file' } = openJson(run, at) ?? {}
  const fault = value ? faultIn(value) : error
  const entries = listIn(value?.plugins).filter(isRecord).reverse()
  return {
    ...marketplace,
    entries: new Map(entries.map((entry) => [entry.name, entry])),
    pluginRoot: textIn(valueAt(value, 'metadata', 'pluginRoot')),
    fault:
      marketplace.fault ??
      (fault ? failure(`Its marketplace’s catalogue, ${run.show(at)}, cannot be used: ${fault}.`) : undefined),
  }
}

function faultIn(catalogue: Json): string | undefined {
  if (!textIn(catalogue.name)) return 'it has no `name`'
  if (!textIn(valueAt(catalogue, 'owner', 'name'))) return 'it has no `owner` with a `name`'
  return Array.isArray(catalogue.plugins) ? undefined : 'it has no list of `plugins`'
}
