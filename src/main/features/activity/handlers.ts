import { version } from '../../../../package.json'
import {
  coverageOf,
  InputError,
  judgeRuns,
  lastRunsIn,
  resolveTyped,
  runDetail,
  runsIn,
  runsOverTime,
  runsTouched,
  startFolders,
  summaryOf,
  type AgentRun,
  type JudgedRun,
  type RunFilter,
  type Use,
  type UseRow,
} from '../../../core'
import type { Caller, Handlers } from '../../../shared/api'
import type { activityCalls } from '../../../shared/calls/activity'
import { PERSONAL } from '../../../shared/projects'
import type { History } from '../../history/history'
import { inSlices } from '../../platform/in-slices'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import type { Reviews } from '../reviews/reviews'
import type { Activity } from './activity'
import { verdictsOn } from './verdicts'

const RECENT_DAYS = 30

export function activityHandlers(
  context: EngineContext,
  activity: Activity,
  workspace: Workspace,
  history: History,
  reviews: Reviews,
): Handlers<keyof typeof activityCalls> {
  const folderAt = (typed: string): string => resolveTyped(context.host, context.host.home, typed)
  const resolved = ({ cwd, agents, days }: RunFilter): RunFilter => ({ cwd: cwd && folderAt(cwd), agents, days })

  async function runsUnder(filter: RunFilter): Promise<AgentRun[]> {
    const { runs } = await activity.known()
    return runsIn(context.freshMachine(), runs, resolved(filter))
  }

  async function lastRuns({ cwd, agents }: { cwd: string; agents: string[] }): Promise<AgentRun[]> {
    const { runs } = await activity.known()
    return lastRunsIn(context.freshMachine(), runs, { cwd: folderAt(cwd), agents })
  }

  /** For the runs of one folder, which cost no more than its preview and go stale with it. */
  function judgeHere(runs: readonly AgentRun[]): Promise<JudgedRun[]> {
    return verdictsOn(runs, (request) => inSlices(judgeRuns(context.watchedMachine(), request)), history)
  }

  async function useUnder(filter: RunFilter, caller: Caller): Promise<Use> {
    const { runs, incomplete, strayUses } = await activity.known()
    if (runs.length === 0) return { coverage: { runs: 0, days: 0 }, rows: [], unused: [] }
    return (await context.run('useOf', { runs, incomplete, strayUses, filter: resolved(filter) }, caller)).result
  }

  return {
    'activity.status': () => activity.status(),
    'activity.consent': ({ isGiven }) => activity.answer(isGiven).then(() => activity.status()),
    'activity.read': () => activity.read().then(() => activity.status()),

    async 'activity.runs'({ limit, ...filter }, caller) {
      const runs = await runsUnder(filter)
      const judge: Parameters<typeof verdictsOn>[1] = async (request) =>
        (await context.run('judgeRuns', request, caller)).result
      const judged = runs.length > 0 ? await verdictsOn(runs, judge, history) : []
      const matches = { confirmed: 0, 'changed-since': 0, differs: 0, unknown: 0 }
      for (const { match } of judged) matches[match]++
      return { runs: judged.slice(0, limit), coverage: coverageOf(context.freshMachine(), runs), matches }
    },

    'activity.overTime': async (filter) => runsOverTime(context.freshMachine(), await runsUnder(filter)),

    async 'activity.run'({ id }) {
      const run = (await activity.known()).runs.find((each) => each.id === id)
      const [judged] = run ? await judgeHere([run]) : []
      if (!run || !judged) throw new InputError('That run is no longer known. Its transcript may have been deleted.')
      return runDetail(context.watchedMachine(), run, judged, version)
    },

    'activity.latest': async (column) => judgeHere(await lastRuns(column)),
    'activity.measured': async (column) =>
      (await lastRuns(column)).map((run) => ({ run: summaryOf(run), sizes: run.sizes })),

    'activity.use': useUnder,

    async 'activity.planTurnOff'({ agent, keys, ...filter }, caller) {
      // A skill may have been used since the list was drawn.
      await activity.read()
      const { error } = await activity.status()
      if (error) throw new InputError(`The newest transcripts could not be read, so a use may be missed. ${error}`)
      const { rows, unused } = await useUnder({ ...filter, agents: [agent] }, caller)
      const [proposal] = unused
      if (!proposal || !keys.every((key) => proposal.keys.includes(key)))
        throw new InputError('Not all of these skills count as unused any more. Look at the list again.')
      const skillsAmong = (some: readonly UseRow[]): { name: string; path: string; folder?: string }[] =>
        some.flatMap(({ kind, name, path, cwd }) => (kind === 'skill' && path ? { name, path, folder: cwd } : []))
      const skills = skillsAmong(rows.filter(({ key }) => keys.includes(key)))
      const { rows: all } = await useUnder({ agents: [agent] }, caller)
      const kept = skillsAmong(all.filter(({ key, cwd }) => cwd && !keys.includes(key)))
      return reviews.plan({ kind: 'unused', agent, skills, kept, coverage: proposal.coverage }, caller)
    },

    async 'activity.weights'({ project }) {
      const runs = await runsUnder({ days: RECENT_DAYS })
      await workspace.ready
      const findings = (runs.length > 0 ? workspace.findings.select({ project }) : []).map((finding) => ({
        ...finding,
        folder: finding.project === PERSONAL ? undefined : finding.folder,
      }))
      const machine = context.freshMachine()
      return { coverage: coverageOf(machine, runs), byGroup: runsTouched(machine, runs, findings) }
    },

    'activity.folders': async () => startFolders(context.freshMachine(), await runsUnder({})),
  }
}
