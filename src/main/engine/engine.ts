import { agents as allAgents } from '../../core/agents/registry'
import type { AppEvent, engineCalls, Handlers } from '../../shared/api'
import { projectHandlers } from '../projects/handlers'
import { Workspace } from '../projects/workspace'
import { EngineContext, type Configuration } from './context'
import { previewHandlers } from './preview-handlers'

export type Engine = Handlers<keyof typeof engineCalls> & { configure(configuration: Configuration): void }

const VARIABLES = allAgents.flatMap(({ variables }) => Object.keys(variables))

/** Owns the disk, its cache and its watches, and answers the calls that need them. */
export function createEngine(configuration: Configuration, emit: (event: AppEvent) => void): Engine {
  const context = new EngineContext(configuration, emit)
  const workspace = new Workspace(context)
  return {
    configure({ host, agents }) {
      const hasNewVariables = VARIABLES.some((name) => host.env[name] !== context.host.env[name])
      const hasNewAgents = agents.join() !== context.agents.join()
      Object.assign(context, { host, agents })
      if (hasNewVariables) emit({ name: 'preview.stale', payload: null })
      if (hasNewVariables || hasNewAgents) workspace.indexer.redoAll()
    },
    'app.refresh'() {
      context.live.refresh()
      workspace.indexer.rescan()
    },
    ...previewHandlers(context),
    ...projectHandlers(context, workspace),
  }
}
