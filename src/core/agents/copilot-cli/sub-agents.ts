import type { Extra } from '../../agent-kit/extras'
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import type { Run } from '../../agent-kit/run'
import { failed } from '../../agent-kit/verdicts'
import { walkFolder } from '../../agent-kit/walk-folder'
import { Failure } from '../../disk/disk'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import { contentsOf, markdownAt, placesOf } from './manifest'
import { alongChain, configFolder } from './places'
import { frontMatterOf } from './skill-file'

export const AGENT_FOLDERS = ['.github/agents', '.claude/agents']

export const personalAgentFolder = (run: Run): string => run.path.join(configFolder(run), 'agents')

/** Only ids collide. The name that is listed may be another. */
interface Found {
  id: string
  agent: Extra & { path: string }
}

export function subAgents(run: Run): Extra[] {
  const found = [
    ...inFolder(run, personalAgentFolder(run), 'personal'),
    ...AGENT_FOLDERS.flatMap((name) => alongChain(run, name)).flatMap((folder) => inFolder(run, folder, 'project')),
    ...inPlugins(run),
  ]
  const winners = new Map<string, string>()
  return found.map(({ id, agent }): Extra => {
    const { state, name, description = '', path } = agent
    if (state !== 'offered' && state !== 'explicit') return agent
    const other = winners.get(id)
    if (other) return { ...agent, state: 'shadowed', other, reason: `${run.show(other)} has the same id, and wins.` }
    winners.set(id, path)
    return state === 'offered' ? { ...agent, entry: `- **${name}**: ${description}` } : agent
  })
}

function inFolder(run: Run, folder: string, scope: Extra['scope']): Found[] {
  const paths = walkFolder(run, folder, { enters: ({ names }) => !names.at(-1)?.startsWith('.') })
  return inOrder(paths.map(({ path }) => path)).map((path) => {
    const id = withoutEnding(run.path.relative(folder, path)).replaceAll(run.path.sep, '--')
    return { id, agent: agentAt(run, path, id, scope) }
  })
}

function inPlugins(run: Run): Found[] {
  return contentsOf(run).flatMap((contents) => {
    const { plugin } = contents
    const paths = new Set(placesOf(run, contents, 'agents').flatMap((at) => markdownAt(run, at)))
    return inOrder([...paths]).map((path) => {
      const id = `${plugin.name}:${withoutEnding(run.path.basename(path))}`
      const agent = agentAt(run, path, id, plugin.scope)
      return { id, agent: { ...agent, name: id, plugin: plugin.name, ...whyNotLoaded(plugin) } }
    })
  })
}

/** `x.agent.md` beats `x.md`. */
function inOrder(paths: readonly string[]): string[] {
  const rank = (path: string): number => (path.endsWith('.agent.md') ? 0 : 1)
  return paths.filter((path) => path.endsWith('.md')).sort((a, b) => rank(a) - rank(b))
}

const withoutEnding = (name: string): string => name.replace(/(\.agent)?\.md$/, '')

function agentAt(run: Run, path: string, id: string, scope: Extra['scope']): Found['agent'] {
  const agent = { kind: 'sub-agent', name: id, path, scope } as const
  if (run.path.basename(path).startsWith('.')) {
    return { ...agent, state: 'skipped', reason: 'Its name starts with a dot, and Copilot CLI skips those.' }
  }
  const file = run.files.open(path)
  return { ...agent, ...(file instanceof Failure ? rejected(failed(file).reason) : parseAgent(file, id)) }
}

type Reading = Pick<Extra, 'state'> & Partial<Pick<Extra, 'name' | 'description' | 'reason'>>

const rejected = (reason: string): Reading => ({ state: 'rejected', reason })

function parseAgent(file: SourceFile, id: string): Reading {
  const front = frontMatterOf(file)
  if (!front) return rejected('It does not start with front matter.')
  if ('rejected' in front) return rejected(front.rejected)
  const { name = id, description, tools, infer, 'disable-model-invocation': isManual } = front.fields
  if (typeof description !== 'string') return rejected('It needs a `description` that is text.')
  if (typeof name !== 'string') return rejected('Its `name` must be text.')
  if (typeof tools === 'number') return rejected('Its `tools` must be text or a list.')
  const key = isManual === true ? 'disable-model-invocation: true' : infer === false ? 'infer: false' : undefined
  return key
    ? { name, description, state: 'explicit', reason: `It has ${code(key)}, so the model is not told of it.` }
    : { name, description, state: 'offered' }
}
