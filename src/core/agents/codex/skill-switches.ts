import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { expandHome } from '../../disk/paths'
import { valueAt } from '../../formats/json'
import { readConfig, setting } from './config'

/** One entry of `skills.config`. It names a skill by name or by file; one that gives both names none. */
export interface SkillSwitch {
  file: string
  entry: unknown
  name?: string
  real?: string
  isOff: boolean
}

/** In the order written. The last that names a skill wins. */
export const switchesIn = perRun(readSwitches)

function readSwitches(run: Run): SkillSwitch[] {
  const { path, files } = run
  const config = setting(readConfig(run).personal, 'skills', 'config')
  if (!Array.isArray(config?.value)) return []
  const realOf = (at: string): string | undefined =>
    files.realPath(path.resolve(path.dirname(config.path), expandHome(path, run.home, at)))
  return config.value.map((entry: unknown) => {
    const [name, at] = [valueAt(entry, 'name'), valueAt(entry, 'path')]
    return {
      file: config.path,
      entry,
      name: typeof name === 'string' && at === undefined ? name : undefined,
      real: typeof at === 'string' && name === undefined ? realOf(at) : undefined,
      isOff: valueAt(entry, 'enabled') === false,
    }
  })
}
