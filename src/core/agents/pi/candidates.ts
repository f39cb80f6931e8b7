import { nearestWith, walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import type { SkillState } from '../../agent-kit/types'
import { notRead } from '../../agent-kit/verdicts'
import { expandHome } from '../../disk/paths'
import { stringsIn, valueAt } from '../../formats/json'
import { packageFiles } from './package-files'
import { packagesOf, type Package } from './packages'
import { searchFolder, type Found } from './search'
import { agentFolder, distrust, projectFolder, settingsFile, settingsIn } from './settings'
import { isPath, skillRules, type RuleTarget } from './skill-rules'

export interface Candidate extends RuleTarget {
  /** The settings file whose rules apply to it. */
  settings: string
  /** The `skills` array of that file. */
  entries: readonly string[]
  /** The package that brings it. */
  from?: Package
  /** Set if pi leaves it out whatever it holds. */
  barred?: { state: SkillState; reason: string }
}

/** Every skill file that pi comes across, best first. */
export function candidates(run: Run): Candidate[] {
  const own = agentFolder(run)
  return [
    ...inProject(run),
    ...gather(run, own, [run.inHome('.agents')], settingsIn(run, own)),
    ...packagesOf(run).flatMap((from) => inPackage(run, from)),
  ]
}

function inProject(run: Run): Candidate[] {
  const { path, files, realCwd } = run
  const folder = projectFolder(run)
  const home = files.realPath(run.home) ?? run.home
  const shared = walkUp(run, realCwd, nearestWith(run, walkUp(run, realCwd), ['.git']))
    .filter((at) => at !== home)
    .map((at) => path.join(at, '.agents'))
  const settings = settingsFile(run, folder)
  const needingTrust = [settings, ...[folder, ...shared].map((base) => path.join(base, 'skills'))]
  if (!needingTrust.some((at) => files.exists(at))) return []

  const why = distrust(run)
  if (why === undefined) return gather(run, folder, shared, settingsIn(run, folder))
  const reason = `pi uses it only in a trusted folder. ${why}`
  if (files.exists(settings)) run.skip(settings, notRead('needs trust', reason, 'untrusted'), { role: 'settings' })
  return gather(run, folder, shared, undefined).map((found) => ({
    ...found,
    barred: found.barred ?? { state: 'untrusted', reason },
  }))
}

/** The paths that one settings file lists, the `skills` beside it, and those of the `.agents` folders in `shared`. */
function gather(run: Run, folder: string, shared: readonly string[], values: unknown): Candidate[] {
  const { path } = run
  const settings = settingsFile(run, folder)
  const entries = stringsIn(valueAt(values, 'skills'))
  const whyOff = skillRules(run, settings, entries)

  const judged = (found: Found[], base: string, isListed = false): Candidate[] =>
    found.map(({ path: at, skipped }) => {
      const candidate = { path: at, base, isListed, settings, entries }
      const reason = skipped ?? whyOff(candidate)
      return reason ? { ...candidate, barred: { state: skipped ? 'skipped' : 'disabled', reason } } : candidate
    })
  const listed = new Set(entries.filter(isPath).map((entry) => path.resolve(folder, expandHome(path, run.home, entry))))
  return [
    ...[...listed].flatMap((at) => judged(listedAt(run, at), folder, true)),
    ...judged(searchFolder(run, path.join(folder, 'skills'), 'top'), folder),
    ...shared.flatMap((base) => judged(searchFolder(run, path.join(base, 'skills'), 'below'), base)),
  ]
}

function inPackage(run: Run, from: Package): Candidate[] {
  const { folder: base = '', decidedIn: settings = '' } = from.plugin
  return packageFiles(run, from, 'skills', (at) => listedAt(run, at)).map(({ path, barred }) => {
    return { path, base, isListed: true, settings, entries: [], from, barred }
  })
}

function listedAt(run: Run, path: string): Found[] {
  if (!run.files.isFile(path)) return searchFolder(run, path, 'top')
  return [{ path, skipped: path.endsWith('.md') ? undefined : 'A file listed under `skills` must end in `.md`.' }]
}
