import { Files } from '../disk/files'
import { pathOf, type Machine } from '../disk/place'
import { agents } from './registry'

/** For each agent that seems to be installed, the command or folder that says so. Nothing is run. */
export function installedAgents(machine: Machine): Record<string, string> {
  const { home, env, platform } = machine
  const path = pathOf(machine)
  const files = new Files(machine.disk, path)
  const searched = (env.PATH ?? env.Path ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder))
  const endings = platform === 'win32' ? ['.exe', '.cmd'] : ['']
  const placesOf = (command: string): string[] =>
    searched.flatMap((folder) => endings.map((ending) => path.join(folder, command + ending)))
  const isSign = (folder: string): boolean =>
    files.isFolder(path.join(home, folder)) &&
    !agents.some(
      ({ installed: { lodgesIn, folders } }) =>
        lodgesIn?.folder === folder &&
        folders.some((own) => files.isFolder(path.join(home, own))) &&
        files.sortedEntries(path.join(home, folder)).every(({ name }) => lodgesIn.names.test(name)),
    )

  return Object.fromEntries(
    agents.flatMap(({ id, installed: { commands, folders } }) => {
      const sign =
        folders.filter(isSign).map((folder) => path.join(home, folder))[0] ??
        commands.flatMap(placesOf).find((at) => files.isFile(at))
      return sign ? [[id, sign]] : []
    }),
  )
}

/** The ids of those that the user chose, or else has installed, and failing that, all. */
export function agentsInUse(chosen: readonly string[] | undefined, installed: Record<string, string>): string[] {
  const found = Object.keys(installed)
  const wanted = chosen ?? (found.length > 0 ? found : undefined)
  return agents.map(({ id }) => id).filter((id) => wanted?.includes(id) ?? true)
}
