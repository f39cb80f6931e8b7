// Which plugins load, and why the others do not.
import type { Plugin } from '../../../agent-kit/extras'
import { perRun } from '../../../agent-kit/per-run'
import type { Run } from '../../../agent-kit/run'
import { valueAt } from '../../../formats/json'
import { code } from '../../../text/words'
import { entriesIn, listIn, textIn } from '../json-file'
import { firstFew } from '../limits'
import { settingsOf } from '../settings'
import { skillsFolderPlugins, variablePlugins } from './from-folders'
import { marketplacePlugin } from './from-marketplaces'
import { installOf, recordsOf } from './records'
import { failure, SKILLS_DIR, type FoundPlugin } from './types'

/** In the order in which Claude Code loads them. */
export const pluginsOf = perRun((run): FoundPlugin[] => {
  const mentioned = settingsOf(run)
    .getAll('enabledPlugins')
    .flatMap(({ value }) => entriesIn(value).map(([id]) => id))
  const recorded = firstFew(run, 'installed plugins', [...recordsOf(run).byId.keys()])
  const installed = recorded.filter((id) => installOf(run, id)?.applies !== false)
  const ids = [...new Set([...mentioned, ...installed])].filter(
    (id) => !id.endsWith('@builtin') && !id.endsWith(`@${SKILLS_DIR}`),
  )
  const listed = withDependencies(
    run,
    firstFew(run, 'plugins', ids).map((id) => marketplacePlugin(run, id)),
  )
  return [...variablePlugins(run), ...listed, ...withDependencies(run, skillsFolderPlugins(run, listed))]
})

export function loadedPlugins(run: Run): FoundPlugin[] {
  return pluginsOf(run).filter(({ state }) => state === 'loaded')
}

/** Without manifests and entries, which may hold a server's keys. */
export function plugins(run: Run): Plugin[] {
  return pluginsOf(run).map(({ id, name, state, reason, folder, decidedIn, scope }) => {
    return { id, name, state, reason, folder, decidedIn, scope }
  })
}

function withDependencies(run: Run, all: readonly FoundPlugin[]): FoundPlugin[] {
  const states = new Map(all.map(({ id, state }) => [id, state]))
  return all.map((plugin) => {
    if (plugin.state !== 'loaded') return plugin
    for (const dependency of listIn(plugin.manifest?.dependencies)) {
      const name = textIn(dependency) ?? textIn(valueAt(dependency, 'name'))
      if (name === undefined) continue
      const id = name.includes('@') ? name : `${name}@${plugin.marketplace ?? ''}`
      const state = states.get(id) ?? 'disabled'
      if (state === 'disabled') return { ...plugin, ...failure(`It depends on ${code(id)}, which is not turned on.`) }
      if (state !== 'loaded') {
        run.warn(
          `${code(plugin.id)} depends on a plugin that is on but does not load. Whether it loads then is not known.`,
        )
      }
    }
    return plugin
  })
}
