// Plugins that need no marketplace.
import type { Run } from '../../../agent-kit/run'
import { pathsToFollow } from '../../../agent-kit/settings-list'
import { code } from '../../../text/words'
import { foldersOf } from '../folders'
import { firstFew, pathFrom } from '../limits'
import { settingsOf } from '../settings'
import { existing, switchedOff } from './from-marketplaces'
import { manifestFile, withManifest } from './manifest'
import { SKILLS_DIR, type Fault, type FoundPlugin } from './types'

const DIRS = 'CLAUDE_CODE_PLUGIN_DIRS'

export function variablePlugins(run: Run): FoundPlugin[] {
  const paths = settingsOf(run).variable(DIRS)?.split(run.path.delimiter) ?? []
  return pathsToFollow(run, DIRS, paths.filter(Boolean)).map((path) => {
    const { folder, fault } = existing(run, pathFrom(run, run.realCwd, path))
    const name = run.path.basename(folder ?? path)
    return withManifest(run, { id: folder ?? path, name, folder, scope: 'personal', state: 'loaded', ...fault })
  })
}

/** `others` are the plugins that come before these. */
export function skillsFolderPlugins(run: Run, others: readonly FoundPlugin[]): FoundPlugin[] {
  const { path, files } = run
  const inCwd = path.join(run.realCwd, '.claude', 'skills')
  const found = foldersOf(run, 'skills')
    .filter((skills) => skills.scope === 'personal' || skills.path === inCwd)
    .flatMap((skills) =>
      files
        .sortedEntries(skills.path)
        .map(({ name }) => ({ name, folder: path.join(skills.path, name), scope: skills.scope })),
    )
    .filter(({ folder }) => files.isPresent(manifestFile(run, folder)))

  return firstFew(run, 'plugins in `skills` folders', found).map((place) => {
    const plugin = withManifest(run, { ...place, id: '', marketplace: SKILLS_DIR, state: 'loaded' })
    const id = `${plugin.name}@${SKILLS_DIR}`
    const decidedIn = settingsOf(run).get('enabledPlugins', id)?.path
    return { ...plugin, id, decidedIn, ...whyOut(run, { ...plugin, id }, others) }
  })
}

function whyOut(
  run: Run,
  { id, name, scope, manifest }: FoundPlugin,
  others: readonly FoundPlugin[],
): Fault | undefined {
  const settings = settingsOf(run)
  if (scope === 'project' && !settings.isTrusted) {
    return { state: 'untrusted', reason: 'It is in the project, and you have not trusted this folder.' }
  }
  const setting = settings.get('enabledPlugins', id)
  if (setting && setting.value !== true) return switchedOff(run, setting)
  if (!setting && manifest?.defaultEnabled === false) {
    return { state: 'disabled', reason: 'Its manifest sets `defaultEnabled: false`, and no settings file turns it on.' }
  }
  const rival = others.find((other) => other.state === 'loaded' && other.name === name)
  return rival && { state: 'shadowed', reason: `The plugin ${code(rival.id)} has the same name, and replaces it.` }
}
