import path from 'node:path'
import {
  compareSkills,
  InputError,
  isLinkedIn,
  isPersonalPath,
  isWithin,
  keyOf,
  Locks,
  nowhere,
  placeFor,
  rowOf,
  safeToShow,
  skillDetail,
  skillsIn,
  tryMessage,
  withBundleStamps,
  type ChosenSkill,
  type Contents,
  type SkillRow,
  type Task,
} from '../../../core'
import type { Handlers } from '../../../shared/api'
import { PERSONAL } from '../../../shared/projects'
import type { Catalog, SkillDifference } from '../../../shared/skills'
import { NO_CALLER } from '../../platform/caller'
import { BaseCache } from '../../history/base-cache'
import { inSlices } from '../../platform/in-slices'
import { tokenCounter } from '../../platform/tokens'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import { maskedText } from '../reviews/review-of'
import type { SkillList } from './skill-list'

export function catalogHandlers(
  context: EngineContext,
  workspace: Workspace,
  skills: SkillList,
): Handlers<'skills.catalog' | 'skills.detail' | 'skills.compare' | 'skills.linked' | 'skills.tryMessage'> {
  return {
    async 'skills.catalog'({ cwd, agents }, { signal }) {
      const countTokens = await tokenCounter()
      const machine = context.watchedMachine()
      async function sorted(all: readonly SkillRow[]): Promise<Omit<Catalog, 'listings'>> {
        const rows = all.filter(({ kind }) => kind !== 'sub-agent')
        const caller = { ...NO_CALLER, signal }
        const locks = new Locks(machine)
        const stamped = await inSlices(withBundleStamps(nowhere(machine).files, rows), caller)
        const tops = workspace.projects.map((project) => project.path).filter((top) => !cwd || isWithin(path, top, cwd))
        return {
          rows: await inSlices(withOrigins(locks, new BaseCache(context.dataFolder), stamped), caller),
          missing: [undefined, ...tops].flatMap((top) => locks.missingIn(top)),
          lockTroubles: locks.troubles(),
          subAgents: all.filter(({ kind }) => kind === 'sub-agent'),
        }
      }
      const all = skills.all()
      if (cwd === undefined)
        return { ...(await sorted(all)), listings: skillsIn(machine, { agents }, countTokens).listings }

      const place = placeFor(machine, cwd)
      const near = all.filter(({ project }) => project === PERSONAL || isWithin(path, project, place.realCwd))
      // A skill that a link brings here from another project is still that project's.
      const rowsByKey = new Map(all.map((row) => [row.key, row]))
      const known = near.flatMap(filesOf)
      const { entries, listings } = skillsIn(machine, { cwd, agents, known }, countTokens)
      const rows = entries.map((entry) => {
        const project =
          rowsByKey.get(keyOf(entry))?.project ??
          (isPersonalPath(place, entry.paths[0] ?? '') ? PERSONAL : place.project)
        const row = rowOf(place, entry, { project, folder: project === PERSONAL ? undefined : cwd }, countTokens)
        // No agent names the plugin in a folder where it does not load.
        return { ...row, plugin: row.plugin ?? rowsByKey.get(row.key)?.plugin }
      })
      skills.noteListed(place, rows)
      return { ...(await sorted(rows)), listings }
    },

    async 'skills.detail'({ key, cwd, agents }) {
      const countTokens = await tokenCounter()
      const [skill] = skills.find([key])
      const known = skill && filesOf(skill)
      return skillDetail(context.watchedMachine(), { cwd: cwd ?? skill?.folder, agents, known }, key, countTokens)
    },

    'skills.compare'({ key, other }) {
      const [one, two] = skills.find([key, other]) as [ChosenSkill, ChosenSkill]
      if (one.isEntry || two.isEntry) throw new InputError('An entry of a settings file has no files to compare.')
      return compareSkills(nowhere(context.freshMachine()).files, one, two).map(({ name, before, after }) => ({
        name,
        before: maskedText(safeToShow(name, before)),
        after: maskedText(safeToShow(name, after)),
        runs: whichRuns(before, after),
      }))
    },

    'skills.linked'({ keys }) {
      const machine = context.freshMachine()
      const tops = workspace.projects.map((project) => project.path)
      return skills
        .find(keys)
        .filter((skill) => isLinkedIn(placeFor(machine, skill.folder), { ...skill, tops }))
        .map((skill) => ({ name: skill.name, folder: path.dirname(skill.path) }))
    },

    'skills.tryMessage': (input) => tryMessage(context.watchedMachine(), input),
  }
}

function* withOrigins(locks: Locks, bases: BaseCache, rows: SkillRow[]): Task<SkillRow[]> {
  const result: SkillRow[] = []
  for (const row of rows) {
    const origin = locks.originOf(row, bases)
    result.push(origin ? { ...row, origin } : row)
    yield
  }
  return result
}

function filesOf({ kind, isEntry, paths }: ChosenSkill): { kind: string; path: string }[] {
  return isEntry ? [] : paths.map((at) => ({ kind, path: at }))
}

function whichRuns(before: Contents, after: Contents): SkillDifference['runs'] {
  if (before.kind !== 'file' || after.kind !== 'file' || !before.isExecutable === !after.isExecutable) return undefined
  return before.isExecutable ? 'before' : 'after'
}
