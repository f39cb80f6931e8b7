// What `plugin install` has recorded.
import { perRun } from '../../../agent-kit/per-run'
import type { Run } from '../../../agent-kit/run'
import { valueAt } from '../../../formats/json'
import { entriesIn, listIn, readJson } from '../json-file'
import { firstFew, pathFrom } from '../limits'
import { mainOf } from '../places'
import { settingsOf } from '../settings'
import { pluginsFolder } from './marketplaces'

export interface Install {
  folder: string
  /** Whether it is for every project, or for this one. */
  applies: boolean
}

export const recordsOf = perRun((run) => {
  const path = run.path.join(pluginsFolder(run), 'installed_plugins.json')
  const file = readJson(run, path, 'This preview takes no installed plugin from it.')
  if (file && file.version !== 2) {
    run.warn(`${run.show(path)} does not have \`version: 2\`. What Claude Code makes of it is not known.`)
  }
  return { path, byId: new Map(entriesIn(file?.plugins)) }
})

/** The first record that applies here, or else the first that is another project's. */
export function installOf(run: Run, id: string): Install | undefined {
  let elsewhere: Install | undefined
  for (const record of firstFew(run, 'records of a plugin', listIn(recordsOf(run).byId.get(id)))) {
    const folder = pathFrom(run, run.realCwd, valueAt(record, 'installPath'))
    if (folder === undefined) continue
    if (applies(run, record)) return { folder, applies: true }
    if (valueAt(record, 'projectPath') !== undefined) elsewhere ??= { folder, applies: false }
  }
  return elsewhere
}

function applies(run: Run, record: unknown): boolean {
  const scope = valueAt(record, 'scope')
  if (scope === 'user' || scope === 'managed') return true
  const project = pathFrom(run, run.realCwd, valueAt(record, 'projectPath'))
  return project !== undefined && mainOf(run, run.files.realPath(project) ?? project) === settingsOf(run).places.main
}
