import { agentById, list, listProject, runTask, skillsIn, type CatalogEntry } from '../../core'
import { machine, placeAt } from './context'
import { printJson, printLines } from './output'

export function skills(options: { cwd?: string; agent?: string[]; json?: boolean }): void {
  const place = placeAt(options.cwd)
  const known = [undefined, { path: place.project }]
    .map((project) => runTask(listProject(machine, project)))
    .flatMap(({ files }) => files)
    .flatMap(({ kind, path }) => (kind === 'skill' || kind === 'command' ? path : []))
  const { entries } = skillsIn(machine, { cwd: place.cwd, agents: options.agent, known })
  const catalog = entries.sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)))
  if (options.json) printJson(catalog)
  else if (catalog.length === 0) printLines(['There are no skills here, and no personal ones.'])
  else printLines(catalog.flatMap((entry) => [`${entry.name}  ${place.show(entry.path)}`, ...verdicts(entry), '']))
}

function verdicts({ agents, problems }: CatalogEntry): string[] {
  const all = Object.entries(agents).map(([id, verdict]) => ({ ...verdict, agent: agentById(id).name }))
  const those = (state: string, words: string): string[] => {
    const names = all.filter((each) => each.state === state).map(({ agent }) => agent)
    return names.length > 0 ? [`  ${words} ${list(names)}`] : []
  }
  return [
    ...those('offered', 'offered by'),
    ...all
      .filter(({ offered, state }) => !offered && state !== 'not-searched')
      .map(({ agent, state, reason }) => `  ${agent}: ${state}. ${reason}`),
    ...those('not-searched', 'not in a folder searched by'),
    ...problems.map((problem) => `  not valid by the Agent Skills format: ${problem}`),
  ]
}
