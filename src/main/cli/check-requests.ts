// What `foreword check` is asked to audit, read off its arguments and the user's stored choices.
import path from 'node:path'
import {
  agentsToCheck,
  Files,
  groupBy,
  InputError,
  projectsAt,
  runTask,
  selectAgents,
  type CheckRequest,
  type Project,
} from '../../core'
import { PERSONAL } from '../../shared/projects'
import { dataFolder } from '../platform/data-folder'
import { dismissalStore, readDismissals, type Dismissed } from '../platform/dismissal-store'
import { machine, placeAt } from './context'
import { printNote } from './output'
import { projectStore, usersAgentsToCheck } from './stored'

export interface RequestOptions {
  agent?: string[]
  all?: boolean
  personal?: boolean
}

/** One request for each project. */
export async function projectRequests(
  typed: string[],
  { agent, all, personal = true }: RequestOptions,
): Promise<CheckRequest[]> {
  const registered = personal || all ? await projectStore.list() : []
  const dismissed = personal ? await dismissedByProject() : {}
  const agents = agent ?? (personal ? await usersAgentsToCheck() : agentsToCheck())
  const at = (folder: string): { top: string; within: string }[] => runTask(projectsAt(placeAt(folder)))
  const asked = [...(all ? presentAmong(registered) : []), ...typed.flatMap(at)]
  if (!all && typed.length === 0) asked.push(...at('.').map(({ top }) => ({ top, within: top })))
  const excluded = new Map(personal ? registered.map((project) => [project.path, project.exclude]) : [])

  return [...groupBy(asked, ({ top }) => top)].map(([top, folders]) => ({
    project: { path: top, exclude: excluded.get(top) },
    agents,
    overridesConfig: agent !== undefined,
    within: folders.map(({ within }) => within),
    isImpersonal: !personal,
    dismissed: dismissed[top],
  }))
}

/** The personal files count for the agents that the projects were checked for, and with `--all` for the user's own. */
export async function personalRequest(
  checked: readonly string[],
  { agent, all }: RequestOptions,
): Promise<CheckRequest> {
  const wanted = [...checked, ...(all && !agent ? await usersAgentsToCheck() : [])]
  const agents = selectAgents().flatMap(({ id }) => (wanted.includes(id) ? id : []))
  return { agents, dismissed: (await dismissedByProject())[PERSONAL] }
}

function dismissedByProject(): Promise<Dismissed['projects']> {
  return readDismissals(dismissalStore(dataFolder(), printNote))
}

function presentAmong(registered: readonly Project[]): { top: string; within: string }[] {
  if (registered.length === 0) throw new InputError('There are no projects yet. Add one with `foreword add DIR`.')
  const files = new Files(machine.disk, path)
  return registered.flatMap(({ path: top }) => {
    if (files.isFolder(top)) return { top, within: top }
    printNote(`${top} is not there, and is left out.`)
    return []
  })
}
