import { walkUp } from '../../agent-kit/guidance-steps'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { isOverlong } from '../../agent-kit/settings-list'
import { isOnNetwork } from '../../disk/paths'
import { parseJson, valueAt } from '../../formats/json'

export const NAMES = ['AGENTS.md', 'GEMINI.md']
export const SPELLINGS = ['.agents', '.agent', '_agents', '_agent']
export const PERSONAL = '.gemini/config'
export const CLI_RULES = '.gemini/antigravity-cli/rules'
export const CLI_SKILLS = ['.gemini/antigravity-cli/skills', '.gemini/skills']
export const IDE_SKILLS = '.gemini/antigravity/skills'

/** A `.agents` in any spelling, or its personal counterpart. */
export interface Holder {
  path: string
  /** Where the relative paths in its lists start. */
  base: string
  /** The folder that its rules speak for. */
  folder: string
  isPersonal?: boolean
}

/** The working folder, then each parent up to the top of its repository. */
export const walk = perRun((run) => walkUp(run, run.realCwd, run.place.project))

export function holdersIn(run: Run, base: string, folder = base): Holder[] {
  const found = SPELLINGS.map((name) => run.path.join(base, name)).filter((at) => run.files.isFolder(at))
  if (new Set(found.map((at) => run.files.realPath(at))).size > 1) {
    run.warn(
      `${run.show(base)} has several spellings of \`.agents\`. The docs do not say which wins, so all are shown.`,
    )
  }
  return found.map((path) => ({ path, base, folder }))
}

/** Strongest first. */
export const holders = perRun((run): Holder[] => {
  const { project } = run.place
  const custom = customFolder(run)
  const own = run.inHome(PERSONAL)
  return [
    ...(custom === undefined ? [] : holdersIn(run, custom, project)),
    ...walk(run).flatMap((folder) => holdersIn(run, folder)),
    ...(run.files.isFolder(own) ? [{ path: own, base: own, folder: project, isPersonal: true }] : []),
  ]
})

function customFolder(run: Run): string | undefined {
  const top = run.repository?.top
  if (top === undefined) return undefined
  const written = valueAt(readJson(run, run.path.join(top, '.gemini', 'config.json')), 'personal_customization_dir')
  if (typeof written !== 'string' || written === '') return undefined
  const { USER } = run.env
  if (USER !== undefined || !written.includes('{user}')) return resolved(run, top, written.split('{user}').join(USER))
  run.warn('`personal_customization_dir` has `{user}`, and `USER` is not set, so that folder is not shown.')
  return undefined
}

export function readJson(run: Run, at: string): unknown {
  const effect = 'Antigravity’s docs do not say what happens then, and Foreword leaves it out.'
  return readSettings(run, at, (text) => parseJson(text.replace(/^\uFEFF/, '')), effect)
}

/** Undefined for a path that Foreword does not follow. On Windows, even a look at `//host/share` makes a connection. */
export function resolved(run: Run, base: string, written: string): string | undefined {
  return isOverlong(written) || isOnNetwork(written) || written.includes('\0')
    ? undefined
    : run.path.resolve(base, written)
}

export function warnOfFrontEnd(run: Run, folder: string, frontEnd: 'CLI' | 'IDE'): void {
  run.warn(`Only Antigravity’s ${frontEnd} reads ${run.show(folder)}.`)
}
