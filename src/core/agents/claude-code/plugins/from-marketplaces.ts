import type { Run } from '../../../agent-kit/run'
import { isRecord } from '../../../formats/json'
import { code } from '../../../text/words'
import { textIn, type Json } from '../json-file'
import { pathFrom } from '../limits'
import { settingsOf, type Setting } from '../settings'
import { faultInPaths, withManifest } from './manifest'
import { marketplaceNamed, pluginsFolder, type Marketplace } from './marketplaces'
import { installOf, recordsOf } from './records'
import { failure, type Fault, type FoundPlugin } from './types'

interface Located {
  entry?: Json
  folder?: string
  fault?: Fault
}

/** `id` is `<entry name>@<marketplace>`. */
export function marketplacePlugin(run: Run, id: string): FoundPlugin {
  const settings = settingsOf(run)
  const setting = settings.get('enabledPlugins', id)
  const scope = setting ? settings.scopeOf(setting.path) : 'personal'
  const at = id.lastIndexOf('@')
  const name = at < 0 ? id : id.slice(0, at)
  const marketplace = at < 0 ? '' : id.slice(at + 1)
  const plugin: FoundPlugin = { id, name, marketplace, scope, decidedIn: setting?.path, state: 'loaded' }

  const { fault, ...place }: Located = marketplace
    ? locate(run, plugin, marketplaceNamed(run, marketplace))
    : { fault: failure('Its id names no marketplace. It should be `NAME@MARKETPLACE`.') }
  if (setting?.value !== true) return withManifest(run, { ...plugin, ...place, ...switchedOff(run, setting) })
  return withManifest(run, { ...plugin, ...place, ...fault })
}

export function switchedOff(run: Run, setting: Setting | undefined): Fault {
  if (!setting) return { state: 'disabled', reason: 'It is installed, but no settings file here turns it on.' }
  const value = setting.value === false ? '`false`' : 'a list, not `true`,'
  return { state: 'disabled', reason: `${run.show(setting.path)} sets it to ${value} under \`enabledPlugins\`.` }
}

function locate(run: Run, plugin: FoundPlugin, marketplace: Marketplace): Located {
  const entry = marketplace.entries?.get(plugin.name)
  const source = textIn(entry?.source)
  const relative = source === undefined ? undefined : relativeFolder(source, marketplace)
  const { folder, fault } =
    marketplace.isLocal && marketplace.folder && relative
      ? existing(run, pathFrom(run, marketplace.folder, relative))
      : cached(run, plugin)

  if (marketplace.fault) return { entry, folder, fault: marketplace.fault }
  if (!entry) return { folder, fault: failure(`Its marketplace has no entry named ${code(plugin.name)}.`) }
  const wrong =
    relative || isRecord(entry.source) ? faultInPaths(entry) : '`source` must start with `./`, or be an object'
  return { entry, folder, fault: wrong ? failure(`Its marketplace entry is not valid: ${wrong}.`) : fault }
}

function relativeFolder(source: string, { pluginRoot }: Marketplace): string | undefined {
  if (source === '.' || source.startsWith('./')) return source
  const isBareName = !/[\\/]/.test(source) && source !== '..'
  return pluginRoot !== undefined && isBareName ? `./${pluginRoot}/${source}` : undefined
}

function cached(run: Run, plugin: FoundPlugin): Located {
  const { id, scope } = plugin
  const install = installOf(run, id)
  if (install?.applies) return existing(run, install.folder)
  const records = run.show(recordsOf(run).path)
  const reason = install ? `${records} has it only for another project.` : `${records} has no usable record of it.`
  const doubt = scope === 'personal' ? ' Claude Code repairs that at times, so a later session may load it.' : ''
  return { folder: install?.folder ?? unrecordedCopy(run, plugin), fault: failure(reason + doubt) }
}

/** It does not load, but with its folder known each of its skills can say why. */
function unrecordedCopy(run: Run, { marketplace = '', name }: FoundPlugin): string | undefined {
  if (![marketplace, name].every((part) => /^\w[\w.-]*$/.test(part))) return undefined
  const versions = run.path.join(pluginsFolder(run), 'cache', marketplace, name)
  const folders = run.files.sortedEntries(versions).map((version) => run.path.join(versions, version.name))
  return folders.findLast((folder) => run.files.isFolder(folder))
}

export function existing(run: Run, folder: string | undefined): Located {
  if (folder === undefined) return { fault: failure('Foreword does not follow the path of its folder.') }
  return run.files.isFolder(folder) ? { folder } : { folder, fault: failure(`There is no folder ${run.show(folder)}.`) }
}
