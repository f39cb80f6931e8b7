// The choices that the user has stored, as the commands read them.
import { agentsInUse, agentsToCheck, installedAgents } from '../../core'
import { dataFolder } from '../platform/data-folder'
import { ProjectStore } from '../platform/project-store'
import { settingsStore } from '../platform/settings-store'
import { machine } from './context'
import { printNote } from './output'

export const projectStore = new ProjectStore(dataFolder(), printNote)

/** A command for no agent at all would say that all is well, so an empty choice is none. */
async function chosenAgents(): Promise<string[] | undefined> {
  const { agents: chosen = [] } = await settingsStore(dataFolder(), printNote).read()
  const ids = agentsInUse(chosen, {})
  return ids.length > 0 ? ids : undefined
}

export async function usersLibrary(): Promise<string | undefined> {
  return (await settingsStore(dataFolder(), printNote).read()).library
}

export async function usersAgents(): Promise<string[]> {
  return agentsInUse(await chosenAgents(), installedAgents(machine))
}

export async function usersAgentsToCheck(): Promise<string[]> {
  return (await chosenAgents()) ?? agentsToCheck(machine)
}

/** The agents that are installed, and that `check` leaves out only because the user has not chosen. */
export async function uncheckedAgents(): Promise<string[]> {
  const checked = await usersAgentsToCheck()
  return (await chosenAgents()) ? [] : Object.keys(installedAgents(machine)).filter((id) => !checked.includes(id))
}
