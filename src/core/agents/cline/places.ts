// Where Cline looks. Each list is in loading order, and has a path only once.
import type { Run } from '../../agent-kit/run'
import { isRecord, parseJson } from '../../formats/json'
import { mayLookAt } from './installed'

export const RULE_FOLDERS = ['.clinerules', '.cline/rules']
const SKILL_FOLDERS = ['.clinerules/skills', '.cline/skills', '.claude/skills', '.agents/skills']
export const ONE_DRIVES = ['OneDrive', 'OneDriveConsumer', 'OneDriveCommercial']

const once = (...paths: string[]): string[] => [...new Set(paths)]

/** The top of the repository, or else the working folder. */
const atTop = (run: Run, name: string): string => run.path.join(run.place.project, name)

export const inClineFolder = (run: Run, name: string): string =>
  run.path.resolve(run.realCwd, run.env.CLINE_DIR || run.inHome('.cline'), name)

export const settingsFile = (run: Run): string =>
  run.path.resolve(run.realCwd, run.env.CLINE_DATA_DIR || inClineFolder(run, 'data'), 'settings/global-settings.json')

export const personalFile = (run: Run): string => run.inHome('.agents/AGENTS.md')

export const agentPluginFolder = (run: Run): string => run.inHome('.agents/plugins')

export function personalFolders(run: Run): Record<'rules' | 'skills' | 'commands' | 'plugins', string[]> {
  const drives = ONE_DRIVES.flatMap((name) => run.env[name] || [])
  return {
    rules: once(
      inClineFolder(run, 'rules'),
      run.inHome('Cline/Rules'),
      ...[run.home, ...drives].map((folder) => run.path.resolve(run.realCwd, folder, 'Documents/Cline/Rules')),
    ),
    skills: once(inClineFolder(run, 'skills'), run.inHome('.agents/skills')),
    commands: once(run.inHome('Documents/Cline/Workflows'), inClineFolder(run, 'workflows')),
    plugins: once(inClineFolder(run, 'plugins'), run.inHome('Documents/Cline/Plugins')),
  }
}

/** `name` in each folder of `.cline` that has a `managed.json`. */
function inManaged(run: Run, folder: string, name: string): string[] {
  const holder = run.path.join(folder, '.cline')
  return run.files
    .sortedEntries(holder)
    .filter(({ kind }) => kind === 'folder')
    .map((entry) => run.path.join(holder, entry.name))
    .filter((at) => {
      const manifest = run.files.text(run.path.join(at, 'managed.json'))
      const value = manifest && parseJson(manifest).value
      return isRecord(value) || Array.isArray(value)
    })
    .map((at) => run.path.join(at, name))
}

export const rulePlaces = (run: Run): string[] =>
  once(
    ...['AGENTS.md', ...RULE_FOLDERS].map((name) => run.path.join(run.realCwd, name)),
    personalFile(run),
    ...personalFolders(run).rules,
    ...inManaged(run, run.realCwd, 'rules.md'),
  )

export const skillPlaces = (run: Run, ofPlugins: readonly string[]): string[] =>
  once(
    ...SKILL_FOLDERS.map((name) => atTop(run, name)),
    ...personalFolders(run).skills,
    ...ofPlugins,
    ...inManaged(run, run.place.project, 'skills'),
  )

export const workflowPlaces = (run: Run): string[] =>
  once(
    atTop(run, '.clinerules/workflows'),
    ...personalFolders(run).commands,
    atTop(run, '.cline/workflows'),
    ...inManaged(run, run.place.project, 'workflows'),
  )

export const codePluginPlaces = (run: Run): string[] =>
  once(atTop(run, '.cline/plugins'), ...personalFolders(run).plugins).filter((at) => mayLookAt(run, at))

export const ENDINGS = /\.(md|markdown|txt)$/i

/** A place for rules or workflows is one file, or a folder whose subfolders do not count. */
export function filesAt(run: Run, place: string): string[] {
  if (!run.files.isFolder(place)) return run.files.isPresent(place) ? [place] : []
  return run
    .entries(place)
    .map(({ name }) => run.path.join(place, name))
    .filter((at) => ENDINGS.test(at) && !run.files.isFolder(at))
}
