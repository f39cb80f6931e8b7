// The choices that the user has stored, as the commands read them.
import { agentsInUse, installedAgents } from '../../core'
import { dataFolder } from '../platform/data-folder'
import { ProjectStore } from '../platform/project-store'
import { settingsStore } from '../platform/settings-store'
import { machine } from './context'
import { printNote } from './output'

export const projectStore = new ProjectStore(dataFolder(), printNote)

export async function usersAgents(): Promise<string[]> {
  const { agents: chosen } = await settingsStore(dataFolder(), printNote).read()
  const ids = agentsInUse(chosen, installedAgents(machine))
  // A command for no agent at all would say that all is well.
  return ids.length > 0 ? ids : agentsInUse(undefined, {})
}
