import { agents as allAgents } from '../../core'
import type { AppEvent, engineCalls, Handlers } from '../../shared/api'
import { Activity } from '../features/activity/activity'
import { activityHandlers } from '../features/activity/handlers'
import { EngineContext, type Configuration } from '../features/context'
import { fileHandlers } from '../features/editor/file-handlers'
import { clearRemains } from '../features/editor/remains'
import { templateHandlers } from '../features/editor/template-handlers'
import { findingHandlers } from '../features/findings/handlers'
import { sectionHandlers } from '../features/sections/handlers'
import type { RunJob } from '../features/jobs'
import { libraryHandlers } from '../features/library/handlers'
import { previewHandlers } from '../features/preview/handlers'
import { projectHandlers } from '../features/projects/handlers'
import { historyKeeper } from '../features/projects/history-keeper'
import { Workspace } from '../features/projects/workspace'
import { Reviews } from '../features/reviews/reviews'
import { skillActionHandlers } from '../features/skills/action-handlers'
import { catalogHandlers } from '../features/skills/catalog-handlers'
import { originHandlers } from '../features/skills/origins/handlers'
import { SkillList } from '../features/skills/skill-list'
import { historyHandlers } from '../features/timeline/handlers'
import { History } from '../history/history'
import type { WatchSystem } from '../platform/watch-system'

export type Engine = Handlers<keyof typeof engineCalls> & {
  configure(configuration: Configuration): void
  /** This engine takes over from one that crashed. */
  resume(cause: string): void
  /** Ends the indexing, the recording and the watches. */
  stop(): Promise<void>
}

const VARIABLES = allAgents.flatMap(({ variables }) => Object.keys(variables))

/** Owns the disk, its cache and its watches, and answers the calls that need them. */
export function createEngine(
  configuration: Configuration,
  emit: (event: AppEvent) => void,
  runJob: RunJob,
  watchSystem?: WatchSystem,
): Engine {
  const context = new EngineContext(configuration, emit, runJob, watchSystem)
  const history = new History(context.dataFolder, () => context.host, context.tell)
  const keeper = historyKeeper(context, history)
  const workspace = new Workspace(context, keeper.inspected)
  const reviews = new Reviews(context, workspace, history)
  const skills = new SkillList(workspace.indexer)
  const activity = new Activity(context)
  void activity.read()
  return {
    configure({ host, agents, library }) {
      const hasNewVariables = VARIABLES.some((name) => host.env[name] !== context.host.env[name])
      const hasNewAgents = agents.join() !== context.agents.join()
      const hasNewLibrary = library !== context.library
      Object.assign(context, { host, agents, library })
      if (hasNewVariables || hasNewLibrary) workspace.watchTrees()
      if (hasNewVariables || hasNewLibrary) emit({ name: 'preview.stale', payload: null })
      if (hasNewVariables) void activity.read()
      if (hasNewVariables || hasNewAgents) workspace.indexer.redoAll()
    },
    resume(cause) {
      context.tell(`Foreword's background work failed (${cause}) and has started again.`)
      // The watches behind every answer on the screen are gone.
      for (const name of ['preview.stale', 'history.changed', 'activity.changed'] as const)
        emit({ name, payload: null })
    },
    async stop() {
      context.watching.close()
      context.live.close()
      await activity.stop()
      await workspace.stop()
      await keeper.stop()
    },
    'app.refresh'() {
      context.watching.retry()
      context.live.refresh()
      void activity.read()
      return workspace.refresh()
    },
    ...previewHandlers(context, workspace, history),
    ...fileHandlers(context, workspace, reviews),
    ...catalogHandlers(context, workspace, skills),
    ...skillActionHandlers(context, workspace, skills, reviews),
    ...originHandlers(context, workspace, skills, history, reviews),
    ...findingHandlers(context, workspace, reviews),
    ...sectionHandlers(context, workspace, reviews),
    ...libraryHandlers(context, workspace, history, reviews),
    ...activityHandlers(context, activity, workspace, history, reviews),
    ...templateHandlers(context, workspace),
    ...historyHandlers(context, workspace, history, reviews, (path, left) => clearRemains(context, path, left)),
    ...projectHandlers(context, workspace),
  }
}
