import type { Remedies } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import { isWithin } from '../../disk/paths'
import { mainPaths } from './main-files'
import { foldersOf, RULES } from './places'
import { isOn, settingsAt, settingsFiles } from './settings'

export const remedies: Remedies = {
  switchOn(run, at, scope) {
    const keys = switchOf(run, at)
    // The project's settings would still win.
    if (!keys || (scope === 'personal' && settingsAt(run, ...keys).at(-1)?.scope === 'project')) return undefined
    return { path: settingsFiles(run)[scope], format: 'json', keys, action: 'set', value: true }
  },
}

/** The keys of the setting that turns a file off. */
function switchOf(run: Run, at: string): string[] | undefined {
  const key = mainPaths(run).get(at)
  if (key) return isOn(run, key) ? undefined : [key]
  const folder = foldersOf(run, RULES).find(({ path, off }) => off && isWithin(run.path, path, at))
  return folder && [RULES.setting, folder.written]
}
