import { z } from 'zod'
import type { PersonalLocation, ProjectDetail } from '../../core'
import type { ProjectChanges } from '../difference'
import type { Dashboard, SearchResult } from '../projects'
import { agents, call, path } from './call'

export const projectCalls = {
  'projects.dashboard': call(z.null()).returns<Dashboard>(),
  'projects.markSeen': call(z.null()).returns<void>(),
  /** Takes paths as typed, and returns the projects' own. */
  'projects.add': call(z.strictObject({ folders: z.array(path).max(10_000) })).returns<string[]>(),
  'projects.remove': call(z.strictObject({ project: path })).returns<void>(),
  'projects.update': call(
    z.strictObject({
      project: path,
      pinned: z.boolean().optional(),
      readOnly: z.boolean().optional(),
      exclude: z.array(path).max(1000).optional(),
      movedTo: path.optional(),
    }),
  ).returns<void>(),
  /** Reports its progress as `projects.finding`, under the id `search`. If it is cancelled, it returns what it has. */
  'projects.find': call(
    z.strictObject({ folder: path, isUsualOnly: z.boolean().optional(), search: z.string().max(200).optional() }),
  ).returns<{
    repositories: string[]
    wasCancelled: boolean
  }>(),
  'projects.cancelFind': call(z.null()).returns<void>(),
  'projects.detail': call(z.strictObject({ project: path, agents })).returns<ProjectDetail>(),
  /** The indexed files of each. One that has not been indexed is left out. */
  'projects.files': call(z.strictObject({ projects: z.array(path).max(10_000) })).returns<Record<string, string[]>>(),
  /** Runs the user's git. With no `base`, it compares with the repository's main branch. */
  'projects.changes': call(z.strictObject({ project: path, base: path.optional() })).returns<ProjectChanges>(),
  'personal.locations': call(z.strictObject({ agents })).returns<PersonalLocation[]>(),
  'search.all': call(
    z.strictObject({ query: z.string().max(2000), limit: z.int().min(1).max(1000) }),
  ).returns<SearchResult>(),
}
