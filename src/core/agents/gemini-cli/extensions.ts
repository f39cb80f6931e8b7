import type { Plugin } from '../../agent-kit/extras'
import { objectIn } from '../../agent-kit/json-file'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { isOverlong, pathsToFollow } from '../../agent-kit/settings-list'
import { parseJson, valueAt } from '../../formats/json'
import { code } from '../../text/words'
import { enablementFile, isSwitchedOff } from './enablement'
import { covers, DEFAULT_NAME, inPersonal } from './places'
import { oneOrMany } from './settings'

export const MANIFEST = 'gemini-extension.json'

export interface Extension {
  plugin: Plugin
  folder: string
  manifest?: Record<string, unknown>
  /** Its guidance files, which need not exist. */
  files: string[]
}

/** A folder as it is found, before the other extensions and the user's switches have a say. */
interface Installed extends Pick<Extension, 'folder' | 'manifest'> {
  name: string
  fault?: string
}

/** In order of folder name. */
export const extensionsOf = perRun((run): Extension[] => {
  const all = foldersIn(run, inPersonal(run, 'extensions')).map((folder) => installedAt(run, folder))
  return all.map((each) => {
    const { name, folder, manifest } = each
    const names = oneOrMany(manifest?.contextFileName || DEFAULT_NAME)
    const files = pathsToFollow(run, 'contextFileName', names)
      .map((file) => run.path.join(folder, file))
      .filter((file) => covers(run, folder, file))
    const plugin: Plugin = { id: name, name, folder, scope: 'personal', ...stateOf(run, each, all) }
    return { plugin, folder, manifest, files }
  })
})

export function plugins(run: Run): Plugin[] {
  const top = run.path.join(run.realCwd, '.gemini', 'extensions')
  const reason = `Gemini CLI takes extensions only from ${run.show(inPersonal(run, 'extensions'))}, never from a project.`
  const misplaced = (run.files.isSameEntry(top, inPersonal(run, 'extensions')) ? [] : foldersIn(run, top))
    .filter((folder) => run.files.isFile(run.path.join(folder, MANIFEST)))
    .map((folder): Plugin => {
      const id = run.place.show(folder)
      return { id, name: id, folder, scope: 'project', state: 'failed', reason }
    })
  return [...extensionsOf(run).map(({ plugin }) => plugin), ...misplaced]
}

/** What Gemini CLI fills in, in the descriptions of an extension's skills and sub-agents. */
export function withPaths(run: Run, { folder }: Extension, description: string): string {
  const values: Record<string, string> = { extensionPath: folder, workspacePath: run.realCwd, '/': run.path.sep }
  return description.replace(/\$\{(extensionPath|workspacePath|\/)\}/g, (whole, key: string) => values[key] ?? whole)
}

function foldersIn(run: Run, top: string): string[] {
  return run.files
    .sortedEntries(top)
    .map(({ name }) => run.path.join(top, name))
    .filter((at) => !run.files.isFile(at))
}

function installedAt(run: Run, entry: string): Installed {
  const folderName = run.path.basename(entry)
  const folder = linkedFolder(run, entry) ?? entry
  const at = run.path.join(folder, MANIFEST)
  const { value: manifest, error } = objectIn(run, at, parseJson)
  if (!manifest) return { name: folderName, folder, fault: error }
  const { name, version } = manifest
  if (typeof name !== 'string' || !/^[A-Za-z0-9-]+$/.test(name)) {
    const fault = `${run.show(at)} needs a \`name\` of only ASCII letters, digits and \`-\`.`
    return { name: folderName, folder, manifest, fault }
  }
  return { name, folder, manifest, fault: version ? undefined : `${run.show(at)} has no \`version\`.` }
}

/** `gemini extensions link` leaves only a record of where the extension is. */
function linkedFolder(run: Run, entry: string): string | undefined {
  const at = run.path.join(entry, '.gemini-extension-install.json')
  if (!run.files.isPresent(at)) return undefined
  const { value, error } = objectIn(run, at, parseJson)
  if (error) run.warn(`${error} This preview assumes that the extension is in that folder, and not linked.`)
  const source = valueAt(value, 'source')
  const isLink = valueAt(value, 'type') === 'link' && typeof source === 'string' && !isOverlong(source)
  return isLink ? run.path.resolve(run.realCwd, source) : undefined
}

function stateOf(
  run: Run,
  extension: Installed,
  all: readonly Installed[],
): Pick<Plugin, 'state' | 'reason' | 'decidedIn'> {
  const { name, fault } = extension
  const twin = !fault && all.find((other) => other !== extension && other.name === name && !other.fault)
  if (twin) {
    run.warn(`Two extensions are named ${code(name)}, so Gemini CLI will not start. This preview goes on without them.`)
    return { state: 'failed', reason: `${run.show(twin.folder)} has the same name, so Gemini CLI will not start.` }
  }
  if (isSwitchedOff(run, name)) {
    const decidedIn = enablementFile(run)
    return { state: 'disabled', decidedIn, reason: `${run.show(decidedIn)} turns it off in this folder.` }
  }
  return fault ? { state: 'failed', reason: fault } : { state: 'loaded' }
}
