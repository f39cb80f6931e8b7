// A plugin's files are replaced when it is updated, so Foreword shows them and never writes them.
import type { PersonalPlace } from '../agent-kit/agent'
import { Run } from '../agent-kit/run'
import { isAmongProjectPlugins } from '../agents/names'
import { agents } from '../agents/registry'
import { isWithin } from '../disk/paths'
import type { Machine } from '../disk/place'
import { code } from '../text/words'
import { personalPlaces } from './editable'
import { nowhere } from './personal'

/**
 * Tells whether a path is a plugin's. A plugin that loads straight from one of the user's projects, whose tops are
 * given, or from among their own skills, is their own work.
 */
export function pluginFileTest(machine: Machine, tops: readonly string[]): (at: string) => boolean {
  const place = nowhere(machine)
  const { path, files } = place
  const places = personalPlaces(machine)
  const installed = places.flatMap((own) => (own.kind === 'plugins' ? own.path : []))
  // What turns plugins on and off may lie among them.
  const settings = places.flatMap((own) => (own.role === 'settings' ? own.path : []))
  const isOwn = (folder: string, own: PersonalPlace): boolean =>
    own.preferred ? isWithin(path, folder, own.path) : own.kind === 'skills' && isWithin(path, own.path, folder)
  const elsewhere = agents
    .flatMap((agent) => agent.plugins?.(new Run(place, agent.name)) ?? [])
    .flatMap(({ folder }) => (folder === undefined || places.some((own) => isOwn(folder, own)) ? [] : folder))
    .flatMap((folder) => files.realPath(folder) ?? [])

  return (at) => {
    if (settings.includes(at)) return false
    const isIn = (folder: string): boolean => isWithin(path, folder, at)
    if (installed.some(isIn) || isAmongProjectPlugins(at.replaceAll(path.sep, '/'))) return true
    return elsewhere.some(isIn) && !tops.some(isIn)
  }
}

export const pluginRefusal = (at: string): string =>
  `${code(at)} belongs to a plugin, so it is read-only here: an update would replace your edit. Change a copy of your own instead.`
