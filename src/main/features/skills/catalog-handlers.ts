import path from 'node:path'
import { isPersonalPath, isWithin, keyOf, placeFor, rowOf, skillDetail, skillsIn, tryMessage } from '../../../core'
import type { Handlers } from '../../../shared/api'
import { PERSONAL } from '../../../shared/projects'
import { tokenCounter } from '../../platform/tokens'
import type { EngineContext } from '../context'
import type { SkillList } from './skill-list'

export function catalogHandlers(
  context: EngineContext,
  skills: SkillList,
): Handlers<'skills.catalog' | 'skills.detail' | 'skills.tryMessage'> {
  return {
    async 'skills.catalog'({ cwd, agents }) {
      const countTokens = await tokenCounter()
      const machine = context.watchedMachine()
      if (cwd === undefined)
        return { rows: skills.all(), listings: skillsIn(machine, { agents }, countTokens).listings }

      const place = placeFor(machine, cwd)
      const near = skills.all().filter(({ project }) => project === PERSONAL || isWithin(path, project, place.realCwd))
      const projects = new Map(near.map(({ key, project }) => [key, project]))
      const known = near.flatMap(({ kind, paths }) => (kind === 'entry' ? [] : paths))
      const { entries, listings } = skillsIn(machine, { cwd, agents, known }, countTokens)
      const rows = entries.map((entry) => {
        const project =
          projects.get(keyOf(entry)) ?? (isPersonalPath(place, entry.paths[0] ?? '') ? PERSONAL : place.project)
        return rowOf(place, entry, { project, folder: project === PERSONAL ? undefined : cwd }, countTokens)
      })
      skills.noteListed(place, rows)
      return { rows, listings }
    },

    async 'skills.detail'({ key, cwd, agents }) {
      const countTokens = await tokenCounter()
      const [skill] = skills.find([key])
      const known = skill?.kind === 'entry' ? [] : skill?.paths
      return skillDetail(context.watchedMachine(), { cwd: cwd ?? skill?.folder, agents, known }, key, countTokens)
    },

    'skills.tryMessage': (input) => tryMessage(context.watchedMachine(), input),
  }
}
