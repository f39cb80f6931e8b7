// What has been read from transcripts, as the commands reach it.
import { lastRunsIn, summaryOf, type Measured } from '../../core'
import { catchUp, type Work } from '../features/activity/catch-up'
import { ActivityStore } from '../features/activity/store'
import { runJob } from '../features/jobs'
import { NO_CALLER } from '../platform/caller'
import { dataFolder } from '../platform/data-folder'
import { currentHost } from '../platform/host'
import { machine } from './context'
import { printNote } from './output'

export const activityStore = new ActivityStore(dataFolder(), printNote)

export const work: Work = async (name, input) => (await runJob({ name, input, host: currentHost() }, NO_CALLER)).result

/** The sizes from each agent's last run in a folder, if the user has allowed the app to read transcripts. */
export async function measuredIn(cwd: string, agents: readonly string[]): Promise<Measured[]> {
  if ((await activityStore.consent()) !== 'given') return []
  const { known } = await catchUp(work, await activityStore.load(), agents)
  return lastRunsIn(machine, known.runs, { cwd, agents }).map((run) => ({ run: summaryOf(run), sizes: run.sizes }))
}
