import { asLastKnown, type Dashboard } from '../../../shared/projects'
import { ProjectStore } from '../../platform/project-store'
import { LastKnown } from './last-known'

/** The dashboard as the data folder has it. */
export async function storedDashboard(dataFolder: string, tell: (text: string) => void): Promise<Dashboard> {
  const lastKnown = new LastKnown(dataFolder, tell)
  const listing = new ProjectStore(dataFolder, tell).list().catch((error: Error) => (tell(error.message), []))
  const [projects] = await Promise.all([listing, lastKnown.load()])
  lastKnown.keepOnly(projects)
  return asLastKnown(lastKnown.dashboardOf(projects))
}
