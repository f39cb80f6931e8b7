import {
  agentById,
  count,
  list,
  listProject,
  Locks,
  misplacedSkills,
  number,
  runTask,
  skillsIn,
  type CatalogEntry,
  type Listing,
  type MissingSkill,
} from '../../core'
import { BaseCache } from '../history/base-cache'
import { dataFolder } from '../platform/data-folder'
import { machine, placeAt } from './context'
import { printJson, printLines, printNote } from './output'

const REDUCED = { 'name-only': 'by name only', cut: 'with a cut description', nothing: 'not listed' }

export function skills(options: { cwd?: string; agent?: string[]; json?: boolean; subAgents?: boolean }): void {
  const place = placeAt(options.cwd)
  const indexes = [undefined, { path: place.project }].map((project) => runTask(listProject(machine, project)))
  const known = indexes.flatMap(({ files }) => files)
  const { entries, listings } = skillsIn(machine, { cwd: place.cwd, agents: options.agent, known })
  entries.sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)))
  const subAgents = entries.filter(({ kind }) => kind === 'sub-agent')
  const locks = new Locks(machine)
  const catalog = entries
    .filter(({ kind }) => kind !== 'sub-agent')
    .map((entry) => ({ ...entry, origin: locks.originOf(entry, new BaseCache(dataFolder())) }))
  const missing = [undefined, place.project].flatMap((project) => locks.missingIn(project))
  if (!options.subAgents) locks.troubles().forEach(printNote)
  if (options.json) return printJson(options.subAgents ? subAgents : catalog)

  const lines = (shown: readonly CatalogEntry[], noun: string): string[] =>
    shown.length === 0
      ? [`There are no ${noun} here, and no personal ones.`]
      : shown.flatMap((entry) => [`${entry.name}  ${place.show(entry.path)}`, ...verdicts(entry), ''])
  if (options.subAgents) return printLines(lines(subAgents, 'sub-agents'))
  const strays = indexes.flatMap((index) => index.strays ?? [])
  const misplaced = runTask(misplacedSkills(machine, { cwd: place.cwd, agents: options.agent, strays }))
  printLines([
    ...(catalog.length > 0 || misplaced.length === 0 ? lines(catalog, 'skills') : []),
    ...(misplaced.length > 0 ? ['Misplaced', '', ...misplaced, ''] : []),
    ...(missing.length > 0 ? ['In a lock file, but not installed', '', ...missing.map(missingLine), ''] : []),
    ...(subAgents.length > 0 ? ['Sub-agents', '', ...lines(subAgents, 'sub-agents')] : []),
    ...listings.flatMap(budgetLine),
  ])
}

function missingLine({ name, source, project }: MissingSkill): string {
  return `${name}  from ${source}. \`foreword skills update${project ? ` --project ${project}` : ''}\` installs it.`
}

function budgetLine({ agent, skills: offered, budget, reduced }: Listing): string[] {
  if (!budget || offered + reduced.nothing === 0) return []
  const losses = Object.entries(reduced).flatMap(([how, total]) =>
    total > 0 ? `${count(total, 'skill')} ${REDUCED[how as keyof typeof REDUCED]}` : [],
  )
  const use = `${number(budget.used)} of ${number(budget.max)} ${budget.unit}`
  return [`${agentById(agent).name}’s listing needs ${use}${losses.length > 0 ? `: ${list(losses)}` : ''}.`]
}

function verdicts({ agents, problems, plugin, origin }: CatalogEntry): string[] {
  const all = Object.entries(agents).map(([id, verdict]) => ({ ...verdict, agent: agentById(id).name }))
  const those = (state: string, words: string): string[] => {
    const names = all.filter((each) => each.state === state && !each.listed && !each.isRace).map(({ agent }) => agent)
    return names.length > 0 ? [`  ${words} ${list(names)}`] : []
  }
  return [
    ...(plugin === undefined ? [] : [`  from the plugin ${plugin}`]),
    ...(origin
      ? [
          `  from ${origin.source}${origin.isEdited === null ? ', edits unknown' : origin.isEdited ? ', edited locally' : ''}`,
        ]
      : []),
    ...those('offered', 'offered by'),
    ...all
      .filter(({ offered, state, listed, isRace }) => listed ?? isRace ?? (!offered && state !== 'not-searched'))
      .map(({ agent, state, reason = '', listed, isRace }) =>
        `  ${agent}: ${listed ? REDUCED[listed] : isRace ? 'varies' : state}. ${reason}`.trimEnd(),
      ),
    ...all.flatMap(({ agent, offered, listed, isRace, reason }) =>
      offered && reason && !listed && !isRace ? `  ${agent}: ${reason}` : [],
    ),
    ...all.flatMap(({ warning }) => (warning ? `  warning: ${warning}` : [])),
    ...those('not-searched', 'not in a folder searched by'),
    ...problems.map((problem) => `  not valid by the Agent Skills format: ${problem}`),
  ]
}
