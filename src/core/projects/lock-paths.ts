import { pathOf, type Machine } from '../disk/place'

export const PROJECT_LOCK = 'skills-lock.json'

/** Where the `skills` command notes the sources of the personal skills. */
export function personalLockPath(machine: Machine): string {
  const path = pathOf(machine)
  const state = machine.env.XDG_STATE_HOME
  const folder = state && path.isAbsolute(state) ? path.join(state, 'skills') : path.join(machine.home, '.agents')
  return path.join(folder, '.skill-lock.json')
}
