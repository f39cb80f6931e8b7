import { groupBy, moveOptions, outline } from '../../../core'
import type { Handlers } from '../../../shared/api'
import type { sectionCalls } from '../../../shared/calls/sections'
import { NO_CALLER } from '../../platform/caller'
import { inSlices } from '../../platform/in-slices'
import { tokenCounter } from '../../platform/tokens'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import { editOf } from '../reviews/edit-of'
import type { Reviews } from '../reviews/reviews'

export function sectionHandlers(
  context: EngineContext,
  workspace: Workspace,
  reviews: Reviews,
): Handlers<keyof typeof sectionCalls> {
  return {
    // These two are asked at each pause in the typing, which is no time to show progress.
    async 'sections.outline'({ path, text, agents }, { signal }) {
      const countTokens = await tokenCounter()
      const machine = context.watchedMachine()
      const request = { write: editOf(workspace, machine, path, text), path, agents, projects: workspace.known() }
      return inSlices(outline(machine, request, countTokens), { ...NO_CALLER, signal })
    },
    'sections.options'(move, { signal }) {
      const machine = context.freshMachine()
      workspace.requireEditable(machine, move.path)
      const request = { move, agents: context.agents, projects: workspace.known() }
      return inSlices(moveOptions(machine, request), { ...NO_CALLER, signal })
    },

    async 'sections.slimming'({ moves, ...selection }, caller) {
      const machine = context.freshMachine()
      for (const path of new Set(moves?.map((move) => move.path))) workspace.requireEditable(machine, path)
      const byProject = groupBy(workspace.findings.select(selection), ({ project }) => project)
      const targets = [...byProject].map(([project, findings]) => ({
        target: workspace.indexer.targetOf(project),
        findings,
      }))
      return (await context.run('slimming', { targets, moves }, { ...NO_CALLER, signal: caller.signal })).result
    },

    'sections.planMove'({ moves }, caller) {
      const machine = context.freshMachine()
      for (const path of new Set(moves.map((move) => move.path))) workspace.requireEditable(machine, path)
      const projects = workspace.known().map((project) => ({ ...project, inspection: undefined }))
      return reviews.plan({ kind: 'move', moves, agents: context.agents, projects }, caller)
    },
  }
}
