import path from 'node:path'
import {
  agentById,
  editEffectOn,
  formatProblems,
  hintsFor,
  isWithin,
  kindOf,
  readSkillFile,
  selectAgents,
  strippedMarks,
  type CountTokens,
  type EditEffectOnAgent,
  type Machine,
  type Task,
  type Write,
} from '../../../core'
import type { Input } from '../../../shared/api'
import type { EditEffect } from '../../../shared/editor'
import { PERSONAL } from '../../../shared/projects'
import type { Workspace } from '../projects/workspace'
import { pairsOf, surroundingsOf } from '../reviews/affected'
import { inlineFindings } from './inline-findings'

const MAX_OWN_FOLDERS = 200
const MAX_OTHER_FOLDERS = 24

/**
 * What unsaved text would do. It is tried in each folder of the file's own project. Of other projects that get the
 * file, only the folders nearest to a limit are tried, and the counts come from the index.
 */
export function* editEffect(
  machine: Machine,
  workspace: Workspace,
  write: Write,
  { path: asNamed, text, agents }: Input<'files.effect'>,
  countTokens: CountTokens,
): Task<EditEffect> {
  const { indexer } = workspace
  const { top, folders } = surroundingsOf(machine, indexer, asNamed)
  const projects = indexer.inspections().filter(([key]) => key !== PERSONAL && key !== top)
  const others = projects.filter(([, { readers }]) => top === undefined || readers.has(write.path))
  const tightest = others.flatMap(([, { tight }]) => tight).sort((a, b) => b.share - a.share)
  const tried = [
    ...folders.slice(0, MAX_OWN_FOLDERS),
    ...tightest.slice(0, MAX_OTHER_FOLDERS).map(({ folder }) => folder),
  ]
  const pairs = pairsOf(machine, [write], tried)

  const receptions: EditEffectOnAgent[] = []
  const file = { file: write.path, asNamed, isPersonal: top === undefined }
  for (const agent of selectAgents(agents)) receptions.push(yield* editEffectOn(agent, pairs, file, countTokens))

  const inline = yield* inlineFindings(machine, workspace, top, write, asNamed, agents)
  const kind = kindOf(asNamed.replaceAll(path.sep, '/'))
  const isPrompt = path.basename(asNamed).toLowerCase() === 'system.md'
  return {
    folder: (top ? folders[0] : others[0]?.[0]) ?? machine.home,
    marks: [
      ...inline,
      ...strippedMarks(receptions, (id) => agentById(id).name),
      ...(kind === 'skill' ? [] : hintsFor(text, isPrompt)),
    ],
    formatProblems:
      kind === 'skill' ? formatProblems(readSkillFile(text), path.basename(path.dirname(write.path))) : undefined,
    receptions: receptions.map(({ agent, label, reason, tokens, cut, warnings, folders: reached }) => {
      const isEverywhere = top === undefined && reached.includes(folders[0] ?? '')
      const own = reached.filter((folder) => top !== undefined && isWithin(path, top, folder)).length
      const counts = others.map(([, each]) =>
        isEverywhere ? each.folders.length : (each.readers.get(write.path)?.[agent] ?? 0),
      )
      const all = [own, ...counts].filter(Boolean)
      const where = { isEverywhere, projects: all.length, folders: all.reduce((sum, part) => sum + part, 0) }
      return { agent, label, reason, tokens, cut, warnings, ...where }
    }),
  }
}
