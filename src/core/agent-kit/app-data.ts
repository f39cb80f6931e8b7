import { pathOf, type Machine } from '../disk/place'

/** Where desktop programs, such as editors, keep their profiles. */
export function appDataFolder(machine: Machine): string {
  const { home, env, platform } = machine
  const path = pathOf(machine)
  if (platform === 'darwin') return path.join(home, 'Library', 'Application Support')
  if (platform !== 'win32') return path.join(home, '.config')
  return env.APPDATA && path.isAbsolute(env.APPDATA) ? env.APPDATA : path.join(home, 'AppData', 'Roaming')
}
