// What has been read from transcripts, as the commands reach it.
import { lastRunsIn, runTask, summaryOf, type Measured } from '../../core'
import { catchUp, type Work } from '../features/activity/catch-up'
import { ActivityStore } from '../features/activity/store'
import { findTranscripts } from '../features/transcripts/find'
import { dataFolder } from '../platform/data-folder'
import { machine } from './context'
import { printNote } from './output'

export const activityStore = new ActivityStore(dataFolder(), printNote)

export const work: Work = {
  find: (request) => runTask(findTranscripts(machine, request)),
  read: async (files) => (await import('./activity-threads')).readOnThreads(files),
}

/** The sizes from each agent's last run in a folder, if the user has allowed the app to read transcripts. */
export async function measuredIn(cwd: string, agents: readonly string[]): Promise<Measured[]> {
  // An answer that cannot be read is no yes, and no reason for `context` to fail.
  if ((await activityStore.consent().catch(() => undefined)) !== 'given') return []
  const { known } = await catchUp(work, await activityStore.load(), agents)
  return lastRunsIn(machine, known.runs, { cwd, agents }).map((run) => ({ run: summaryOf(run), sizes: run.sizes }))
}
