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
import type { Named } from './check-files'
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
  { folders: typed, files }: Named,
  { agent, all, personal = true }: RequestOptions,
): Promise<CheckRequest[]> {
  const registered = personal || all ? await projectStore.list() : []
  const dismissed = personal ? await dismissedByProject() : {}
  const agents = agent ?? (personal ? await usersAgentsToCheck() : agentsToCheck())
  const at = (folder: string): { top: string; within: string }[] => runTask(projectsAt(placeAt(folder)))
  const asked: { top: string; within?: string; file?: string }[] = [
    ...(all ? presentAmong(registered) : []),
    ...typed.flatMap(at),
  ]
  asked.push(...files.flatMap(({ top, path: file }) => (top === undefined ? [] : { top, file })))
  if (!all && typed.length + files.length === 0) asked.push(...at('.').map(({ top }) => ({ top, within: top })))
  if (!personal && asked.length === 0)
    throw new InputError('Those are personal files, which `--no-personal` leaves out.')
  const excluded = new Map(personal ? registered.map((project) => [project.path, project.exclude]) : [])

  return [...groupBy(asked, ({ top }) => top)].map(([top, named]) => ({
    project: { path: top, exclude: excluded.get(top) },
    agents,
    overridesConfig: agent !== undefined,
    within: named.flatMap(({ within }) => within ?? []),
    files: named.some(({ file }) => file) ? named.flatMap(({ file }) => file ?? []) : undefined,
    isImpersonal: !personal,
    dismissed: dismissed[top],
  }))
}

/** The personal files count for the agents that the projects were checked for, and with `--all` for the user's own. */
export async function personalRequest(
  checked: readonly string[],
  { agent, all }: RequestOptions,
  { folders, files }: Named,
): Promise<CheckRequest> {
  const hasOwn = all || files.some(({ top }) => top === undefined)
  const wanted = [...checked, ...(hasOwn ? (agent ?? (await usersAgentsToCheck())) : [])]
  const agents = selectAgents().flatMap((each) => (selectAgents(wanted).includes(each) ? each.id : []))
  const isOfFiles = !all && folders.length === 0 && files.length > 0
  return {
    agents,
    files: isOfFiles ? files.map((file) => file.path) : undefined,
    dismissed: (await dismissedByProject())[PERSONAL],
  }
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
