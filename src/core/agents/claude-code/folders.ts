import { walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import { settingsOf } from './settings'

export interface Folder {
  path: string
  scope: 'personal' | 'project'
}

type Kind = 'skills' | 'commands' | 'workflows' | 'agents' | 'output-styles'

/** The folders of one kind, in the order in which equal names win. */
export function foldersOf(run: Run, kind: Kind): Folder[] {
  const { config, top, main, realHome } = settingsOf(run).places
  const inside = (folder: string): string => run.path.join(folder, '.claude', kind)
  const upwards = walkUp(run, run.realCwd, top)
  const belowHome = upwards.includes(realHome) ? upwards.slice(0, upwards.indexOf(realHome)) : upwards
  const borrowed = top !== undefined && top !== main && !run.files.isFolder(inside(top)) ? [main] : []
  const personal: Folder = { path: run.path.join(config, kind), scope: 'personal' }
  const project = [...new Set([...belowHome, ...borrowed].map(inside))]
    .filter((path) => path !== personal.path)
    .map((path): Folder => ({ path, scope: 'project' }))
  return kind === 'skills' || kind === 'commands' ? [personal, ...project] : [...project, personal]
}
