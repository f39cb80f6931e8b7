import { agents as allAgents } from '../../core/agents/registry'
import type { AppEvent, engineCalls, Handlers } from '../../shared/api'
import { historyHandlers } from '../changes/history-handlers'
import { Reviews } from '../changes/reviews'
import { fileHandlers } from '../editor/file-handlers'
import { templateHandlers } from '../editor/template-handlers'
import { findingHandlers } from '../findings/handlers'
import { History } from '../history/history'
import { historyKeeper } from '../projects/history-keeper'
import { projectHandlers } from '../projects/handlers'
import { Workspace } from '../projects/workspace'
import { skillActionHandlers } from '../skills/action-handlers'
import { catalogHandlers } from '../skills/catalog-handlers'
import { SkillBook } from '../skills/skill-book'
import { EngineContext, type Configuration } from './context'
import { previewHandlers } from './preview-handlers'

export type Engine = Handlers<keyof typeof engineCalls> & {
  configure(configuration: Configuration): void
  /** This engine takes over from one that crashed. */
  resume(cause: string): void
}

const VARIABLES = allAgents.flatMap(({ variables }) => Object.keys(variables))

/** Owns the disk, its cache and its watches, and answers the calls that need them. */
export function createEngine(configuration: Configuration, emit: (event: AppEvent) => void): Engine {
  const context = new EngineContext(configuration, emit)
  const history = new History(context.dataFolder, () => context.host, context.tell)
  const workspace = new Workspace(context, historyKeeper(context, history))
  const reviews = new Reviews(context, workspace, history)
  const book = new SkillBook(workspace.indexer)
  return {
    configure({ host, agents }) {
      const hasNewVariables = VARIABLES.some((name) => host.env[name] !== context.host.env[name])
      const hasNewAgents = agents.join() !== context.agents.join()
      Object.assign(context, { host, agents })
      if (hasNewVariables) emit({ name: 'preview.stale', payload: null })
      if (hasNewVariables || hasNewAgents) workspace.indexer.redoAll()
    },
    resume(cause) {
      context.tell(`Foreword's background work failed (${cause}) and has started again.`)
      // The watches behind every answer on the screen are gone.
      for (const name of ['preview.stale', 'history.changed'] as const) emit({ name, payload: null })
    },
    'app.refresh'() {
      context.live.refresh()
      workspace.indexer.rescan()
    },
    ...previewHandlers(context, history),
    ...fileHandlers(context, workspace, reviews),
    ...catalogHandlers(context, book),
    ...skillActionHandlers(context, workspace, book, reviews),
    ...findingHandlers(context, workspace, reviews),
    ...templateHandlers(context),
    ...historyHandlers(context, history, reviews),
    ...projectHandlers(context, workspace),
  }
}
