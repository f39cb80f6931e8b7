import { create } from 'zustand'
import type { Input } from '../../shared/api'
import { PERSONAL, type Dashboard, type ProjectRow } from '../../shared/projects'
import { call, on } from './api'
import { attempt, notifyOfFailure } from './app'
import { oneAtATime } from './one-at-a-time'
import { baseName, fromHome, isWithin, relativeTo } from './paths'
import { go } from './route'

export const useProjects = create<Dashboard>(() => ({
  projects: [],
  pending: 0,
  changes: [],
  changeCount: 0,
  findingGroups: 0,
}))

export async function followProjects(): Promise<void> {
  const load = async (): Promise<void> => useProjects.setState(await call('projects.dashboard', null), true)
  on(
    'projects.changed',
    oneAtATime(() => load().catch(notifyOfFailure)),
  )
  await load()
}

export async function addProjects(folders: string[]): Promise<string[]> {
  return call('projects.add', { folders })
}

export function updateProject(changes: Input<'projects.update'>): void {
  attempt(call('projects.update', changes))
}

export function showProject(project: string): void {
  go(project === PERSONAL ? { screen: 'personal' } : { screen: 'project', path: project })
}

export function projectName(project: string): string {
  return project === PERSONAL ? 'Personal' : baseName(project)
}

/** The innermost project that holds a path. */
export function projectOf(path: string): ProjectRow | undefined {
  const holders = useProjects.getState().projects.filter((project) => isWithin(project.path, path))
  return holders.sort((a, b) => b.path.length - a.path.length)[0]
}

/** A file's path from its project, or from `~`. */
export function pathInProject({ project, path }: { project: string; path: string }): string {
  return project === PERSONAL ? fromHome(path) : relativeTo(project, path)
}
