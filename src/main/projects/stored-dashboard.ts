import type { Dashboard } from '../../shared/projects'
import { LastKnown } from './last-known'
import { Registry } from './registry'

/** The dashboard as the data folder has it, with everything still to be indexed. */
export async function storedDashboard(dataFolder: string, tell: (text: string) => void): Promise<Dashboard> {
  const lastKnown = new LastKnown(dataFolder, tell)
  const listing = new Registry(dataFolder, tell).list().catch((error: Error) => (tell(error.message), []))
  const [projects] = await Promise.all([listing, lastKnown.load()])
  lastKnown.keepOnly(projects)
  return { ...lastKnown.dashboardOf(projects), pending: projects.length + 1, findingGroups: 0 }
}
