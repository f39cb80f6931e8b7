import path from 'node:path'
import { isWithin, nowhere, personalFolders, type Machine, type Project } from '../../../core'
import type { Trees } from '../../platform/watching'

/** Where the user works: the agents' personal folders, the projects, and the other places that were previewed. */
export function watchedTrees(machine: Machine, projects: readonly Project[], previewed: readonly string[]): Trees {
  const place = nowhere(machine)
  const real = (at: string): string => place.files.realPathSoFar(at)
  const own = [...personalFolders(place), ...projects.map((project) => project.path)].map(real)
  // A look at the folder that holds the projects must not replace all their watches.
  const others = previewed.filter((top) => !own.some((inner) => isWithin(path, top, inner)))
  return { home: real(machine.home), tops: [...own, ...others] }
}
