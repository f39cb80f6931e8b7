import { appDataFolder } from '../agent-kit/app-data'
import { Files } from '../disk/files'
import { pathOf, type Machine } from '../disk/place'
import { agents, checkedByDefault, mostUsed } from './registry'

/** For each agent that seems to be installed, the command or folder that says so. Nothing is run. */
export function installedAgents(machine: Machine, { knowsEditors = true } = {}): Record<string, string> {
  const { home, env, platform } = machine
  const path = pathOf(machine)
  const files = new Files(machine.disk, path)
  const searched = (env.PATH ?? env.Path ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder))
  const endings = platform === 'win32' ? ['.exe', '.cmd'] : ['']
  const placesOf = (command: string): string[] =>
    searched.flatMap((folder) => endings.map((ending) => path.join(folder, command + ending)))
  const isOnlyLodgedIn = (folder: string): boolean =>
    agents.some(
      ({ installed: { lodgesIn, folders } }) =>
        lodgesIn?.folder === folder &&
        folders.some((own) => files.isFolder(path.join(home, own))) &&
        files.sortedEntries(path.join(home, folder)).every(({ name }) => lodgesIn.names.test(name)),
    )

  return Object.fromEntries(
    agents.flatMap(({ id, installed: { commands, folders, profiles = [] } }) => {
      const own = [
        ...folders
          .filter((folder) => !(knowsEditors && isOnlyLodgedIn(folder)))
          .map((folder) => path.join(home, folder)),
        ...(knowsEditors ? profiles : []).map((folder) => path.join(appDataFolder(machine), folder)),
      ]
      const sign = own.find((at) => files.isFolder(at)) ?? commands.flatMap(placesOf).find((at) => files.isFile(at))
      return sign ? [[id, sign]] : []
    }),
  )
}

/** The ids of those that the user chose, or else has installed, and failing that, the few in widest use. */
export function agentsInUse(chosen: readonly string[] | undefined, installed: Record<string, string>): string[] {
  const found = Object.keys(installed)
  const wanted = chosen ?? (found.length > 0 ? found : mostUsed.map(({ id }) => id))
  return agents.map(({ id }) => id).filter((id) => wanted.includes(id))
}

/**
 * The ids that `check` takes when nobody has chosen any: those of its fixed set that are installed on the machine, or
 * else the whole set. Editors' folders play no part, so that a machine keeps giving the set that it gave.
 */
export function agentsToCheck(machine?: Machine): string[] {
  const all = checkedByDefault.map(({ id }) => id)
  const installed = machine ? installedAgents(machine, { knowsEditors: false }) : {}
  const found = all.filter((id) => id in installed)
  return found.length > 0 ? found : all
}
