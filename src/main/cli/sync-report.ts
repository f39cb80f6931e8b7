// What `foreword sync` prints.
import path from 'node:path'
import {
  abbreviateHome,
  agentById,
  list,
  personalFileFor,
  sectionKey,
  type Copy,
  type Machine,
  type PersonalReach,
  type SectionRow,
  type ToCommit,
} from '../../core'
import { machine } from './context'
import { table } from './output'

const shown = (at: string): string => abbreviateHome(path, machine.home, at)

/** A row for each project that was to have the section and does not. Its path is the project's. */
export function absentSection(section: string, projects: readonly string[], copies: readonly Copy[]): SectionRow[] {
  const holding = new Set(
    copies.flatMap((copy) => (sectionKey(copy.section) === sectionKey(section) ? copy.project : [])),
  )
  const reason = 'No file in the project has this section’s markers.'
  return projects
    .filter((top) => !holding.has(top))
    .map((project) => ({ section, path: project, project, state: 'missing', reason }))
}

/** A row for the personal rules that an agent does not get, with the path of its usual file. */
export function absentPersonal(now: Machine, reaches: readonly PersonalReach[]): SectionRow[] {
  return reaches.flatMap(({ agent, sections, paste }) =>
    sections.flatMap(({ section, from }): SectionRow | [] => {
      if (paste || from.length > 0) return []
      const reason = `${agentById(agent).name} does not get it.`
      return { section, path: personalFileFor(now, [agent])?.path ?? now.home, state: 'missing', reason }
    }),
  )
}

export function rowLines(rows: readonly SectionRow[], { withReasons = false }): string[] {
  if (rows.length === 0) return ['No file has a shared section.']
  return table(
    rows.map(({ state, section, path: at, reason = '' }) => [state, section, shown(at), withReasons ? reason : '']),
  )
}

export function toCommitLines(repositories: readonly ToCommit[]): string[] {
  const rows = repositories.map(({ repository, paths }) => [
    shown(repository),
    list(paths.map((at) => path.relative(repository, at))),
  ])
  return rows.length > 0 ? ['', 'To commit:', ...table(rows, '  ')] : []
}

export function pasteLines(reaches: readonly PersonalReach[]): string[] {
  return reaches.flatMap(({ agent, paste }) =>
    paste
      ? [
          '',
          `${agentById(agent).name} does not keep personal rules in a file. Paste this into ${paste.where}:`,
          '',
          ...paste.text.trimEnd().replaceAll('\t', '    ').split('\n'),
        ]
      : [],
  )
}
