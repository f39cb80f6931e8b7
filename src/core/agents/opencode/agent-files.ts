// An agent's file says what an entry of the config's `agent` would say, so each is a layer of the config.
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { failed } from '../../agent-kit/verdicts'
import { walkFolder } from '../../agent-kit/walk-folder'
import { Failure } from '../../disk/disk'
import { valueAt } from '../../formats/json'
import { layersOf, merged, type Layer } from './config'
import { parseAgent } from './front-matter'
import { ownFolders, type OwnFolder } from './places'

export const AGENT_FOLDERS = ['agent', 'agents']

export interface AgentFile extends Layer {
  path: string
  name: string
  /** Why it does not count. */
  unused?: { state: 'disabled' | 'rejected'; reason: string }
}

export const isAgentFile = (layer: Layer): layer is AgentFile => 'name' in layer

/** The configs and the agents' files in loading order, with the files that do not count. */
export const withAgentFiles = perRun((run): Layer[] => {
  const layers = layersOf(run)
  return [
    ...layers.filter(({ stage }) => stage === 'first'),
    ...ownFolders(run).flatMap((folder) => [
      ...layers.filter(({ stage, path = '' }) => stage === 'dot-folder' && run.path.dirname(path) === folder.path),
      ...[...AGENT_FOLDERS, 'modes'].flatMap((name) => filesIn(run, folder, name)),
    ]),
    ...layers.filter(({ stage }) => stage === 'last'),
  ]
})

/** The agent that opencode starts with. */
export function primaryAgent(run: Run): string {
  const chosen = valueAt(merged(layersOf(run)), 'default_agent')
  return typeof chosen === 'string' ? chosen : 'build'
}

/** The configs, and the files of that agent. */
export function primaryLayers(run: Run): Layer[] {
  const primary = primaryAgent(run)
  return withAgentFiles(run).filter((layer) => !isAgentFile(layer) || (layer.name === primary && !layer.unused))
}

function filesIn(run: Run, { path: folder, scope, off }: OwnFolder, kind: string): AgentFile[] {
  const isMode = kind === 'modes'
  return walkFolder(run, run.path.join(folder, kind), { enters: () => !isMode })
    .filter(({ path }) => path.endsWith('.md'))
    .map(({ path, names }): AgentFile => {
      const layer = { path, scope, name: names.join('/').slice(0, -'.md'.length), values: undefined }
      const file = run.files.open(path)
      if (file instanceof Failure) return { ...layer, unused: { state: 'rejected', reason: failed(file).reason } }
      const fields = parseAgent(file)
      const name = typeof fields.name === 'string' ? fields.name : layer.name
      if (off) return { ...layer, name, unused: { state: 'disabled', reason: off.reason } }
      return { ...layer, name, values: { agent: { [name]: isMode ? { ...fields, mode: 'primary' } : fields } } }
    })
}
