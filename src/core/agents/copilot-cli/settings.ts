import { objectIn } from '../../agent-kit/json-file'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { settingIn, type Layer as SettingsLayer } from '../../agent-kit/settings-layers'
import { isWithin } from '../../disk/paths'
import { stringsIn, valueAt } from '../../formats/json'
import { parseJsonc } from '../../formats/jsonc'
import type { Parsed } from '../../formats/parsed'
import { configFolder, rootOf } from './places'

/** A later one wins. */
export const PROJECT_SETTINGS = [
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.github/copilot/settings.json',
  '.github/copilot/settings.local.json',
]

export interface Layer extends SettingsLayer {
  scope: 'personal' | 'project'
}

export const settingsFile = (run: Run): string => run.path.join(configFolder(run), 'settings.json')

/** Where Copilot CLI keeps its records of plugins and trusted folders. */
export const configFile = (run: Run): string => run.path.join(configFolder(run), 'config.json')

export function parseSettings(text: string): Parsed<unknown> {
  return parseJsonc(text.replace(/^\uFEFF/, ''), { allowTrailingComma: true })
}

export const personalSettings = perRun((run) =>
  readSettings(run, settingsFile(run), parseSettings, 'Copilot CLI goes on without any of its settings.'),
)

export const configOf = perRun((run) => {
  const effect = 'This preview assumes that no plugin is installed and no folder is trusted yet.'
  return readSettings(run, configFile(run), parseSettings, effect)
})

export function skillSettings(run: Run): { folders: string[]; disabled: string[] } {
  const settings = personalSettings(run)
  return {
    folders: stringsIn(valueAt(settings, 'skillDirectories')).map((typed) => run.path.resolve(run.realCwd, typed)),
    disabled: stringsIn(valueAt(settings, 'disabledSkills')),
  }
}

/** The personal settings, and then those files of the project's that exist. */
export const layersOf = perRun((run): Layer[] => {
  const root = rootOf(run)
  const untrusted = whyUntrusted(run, root)
  const project = PROJECT_SETTINGS.map((name) => run.path.join(root, name))
    .filter((path) => path !== run.inHome('.claude', 'settings.json') && run.files.isPresent(path))
    .map((path): Layer => {
      const values = untrusted
        ? objectIn(run, path, parseSettings).value
        : readSettings(run, path, parseSettings, 'This preview assumes that Copilot CLI goes on without it.')
      return { path, scope: 'project', values, untrusted }
    })
  return [{ path: settingsFile(run), scope: 'personal', values: personalSettings(run) }, ...project]
})

/** The last layer that counts and has this key. */
export function decidingLayer(run: Run, ...keys: string[]): Layer | undefined {
  return settingIn(layersOf(run), ...keys)
}

const trustedFolders = (run: Run): unknown => valueAt(configOf(run), 'trustedFolders')

/** With no saved answers, the working folder alone is taken to be trusted. */
export function whyUntrusted(run: Run, folder: string): string | undefined {
  const saved = trustedFolders(run)
  const trusted = saved === undefined ? [run.realCwd] : stringsIn(saved)
  if (trusted.some((top) => run.path.isAbsolute(top) && isWithin(run.path, top, folder))) return undefined
  const where = folder === rootOf(run) ? 'the top of the project' : run.show(folder)
  return `It counts only once ${where} is trusted, and \`trustedFolders\` in ${run.show(configFile(run))} does not cover that.`
}

/** Call this when something of the project's is used, so that a folder with nothing to trust gets no warning. */
export function relyOnTrust(run: Run): void {
  if (trustedFolders(run) !== undefined) return
  run.warn(
    'Copilot CLI has no saved answer on trusting this folder. This preview assumes Yes. A No leaves out the project’s plugin settings, hooks and MCP servers.',
  )
}
