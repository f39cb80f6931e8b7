import { existsSync } from 'node:fs'
import { agents, judgeRuns, runsIn, runTask, selectAgents, useOf } from '../../core'
import { catchUp } from '../features/activity/catch-up'
import { verdictsOn } from '../features/activity/verdicts'
import { History } from '../history/history'
import { dataFolder } from '../platform/data-folder'
import { tokenCounter } from '../platform/tokens'
import { describeActivity, type ActivityReport } from './activity-report'
import { activityStore, work } from './activity-store'
import { absolute, machine, placeAt } from './context'
import { printJson, printLines, printNote } from './output'

interface Options {
  cwd?: string
  agent?: string[]
  days?: number
  forget?: boolean
  dryRun?: boolean
  json?: boolean
}

export async function activityCommand(options: Options): Promise<void> {
  if (options.forget) return forget(options)
  const ids = options.agent && selectAgents(options.agent).map(({ id }) => id)
  const filter = { cwd: options.cwd === undefined ? undefined : absolute(options.cwd), agents: ids, days: options.days }

  const { known, hasChanged } = await catchUp(work, await activityStore.load(), ids)
  if (hasChanged && !options.dryRun) await activityStore.save(known.transcripts)

  const chosen = runsIn(machine, known.runs, filter)
  // A folder that is gone may have had runs. One that had none is more likely a slip.
  if (chosen.length === 0 && options.cwd !== undefined) placeAt(options.cwd)
  const history = new History(dataFolder(), () => machine, printNote)
  const runs = await verdictsOn(chosen, (request) => Promise.resolve(runTask(judgeRuns(machine, request))), history)
  const { rows, unused, coverage } = runTask(useOf(machine, { ...known, filter }, await tokenCounter()))
  const report: ActivityReport = {
    runs,
    skills: rows.filter(({ kind }) => kind === 'skill'),
    subAgents: rows.filter(({ kind }) => kind === 'sub-agent'),
    plugins: rows.filter(({ kind }) => kind === 'plugin'),
    unused,
    coverage,
    passedOver: known.passedOver,
    unread: agents.flatMap(({ id, name, transcripts, unreadTranscripts }) => {
      const isAskedFor = ids?.includes(id) ?? unreadTranscripts !== undefined
      const reason = unreadTranscripts ?? `Foreword does not read transcripts of ${name}.`
      return isAskedFor && !transcripts ? { agent: id, reason } : []
    }),
  }
  if (options.json) printJson(report)
  else printLines(describeActivity(report))
}

async function forget({ dryRun, json }: Options): Promise<void> {
  const deleted = existsSync(activityStore.file) ? [activityStore.file] : []
  if (!dryRun) await activityStore.forget()
  if (json) printJson({ deleted, isDryRun: dryRun ?? false })
  else if (dryRun) printLines([deleted.length > 0 ? `Would delete ${activityStore.file}.` : 'Nothing is stored.'])
  else printLines(['What was read from transcripts is deleted. Nothing more is kept until you allow it in the app.'])
}
