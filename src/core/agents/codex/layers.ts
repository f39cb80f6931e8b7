import type { Extra } from '../../agent-kit/extras'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { Failure } from '../../disk/disk'
import { readConfig, tomlOf, userConfig, whyUntrusted, type Setting } from './config'

/** A config file, whether it is there or not, and the folder that holds it. */
export interface Layer extends Setting {
  folder: string
  scope: Extra['scope']
  /** Why it does not count. */
  untrusted?: string
}

/** The config folders, strongest first. Those that are not trusted are among them, to say what they would bring. */
export const layersOf = perRun((run: Run): Layer[] => {
  const { all, personal, folders, top } = readConfig(run)
  const layer = (path: string, scope: Layer['scope']): Layer => {
    return { path, folder: run.path.dirname(path), scope, value: all.find((each) => each.path === path)?.value }
  }
  const project = folders.map((folder): Layer => {
    const own = layer(run.path.join(folder, 'config.toml'), 'project')
    const untrusted = whyUntrusted(run, personal, folder, top)
    if (untrusted === undefined) return own
    const file = run.files.open(own.path)
    return { ...own, untrusted, value: file instanceof Failure ? undefined : tomlOf(file).value }
  })
  const paths = new Set([userConfig(run), ...personal.map(({ path }) => path)])
  return [...project, ...[...paths].map((path) => layer(path, 'personal'))]
})

export function countedLayers(run: Run): Layer[] {
  return layersOf(run).filter(({ untrusted }) => untrusted === undefined)
}
