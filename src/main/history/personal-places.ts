import type { PersonalPlace } from '../../core/agents/agent'
import { agents } from '../../core/agents/registry'
import type { Machine } from '../../core/preview/place'
import { Run } from '../../core/preview/run'
import { nowhere } from '../../core/projects/personal'
import { linkChain } from './entries'

/** Where any agent looks for the user's own files: each as spelled, and at each entry that its links lead to. */
export function personalPlaces(machine: Machine): PersonalPlace[] {
  const place = nowhere(machine)
  return agents
    .flatMap((agent) => agent.personal(new Run(place, agent.name)))
    .flatMap((own) => [...new Set([own.path, ...linkChain(place.files, own.path)])].map((path) => ({ ...own, path })))
}
