import { agents, nowhere, Run, type Machine, type PersonalPlace } from '../../core'
import { linkChain } from '../platform/entries'

/** Where any agent looks for the user's own files: each as spelled, and at each entry that its links lead to. */
export function personalPlaces(machine: Machine): PersonalPlace[] {
  const place = nowhere(machine)
  return agents
    .flatMap((agent) => agent.personal(new Run(place, agent.name)))
    .flatMap((own) => [...new Set([own.path, ...linkChain(place.files, own.path)])].map((path) => ({ ...own, path })))
}
