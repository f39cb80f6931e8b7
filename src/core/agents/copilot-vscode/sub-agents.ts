import type { Extra } from '../../agent-kit/extras'
import type { Run } from '../../agent-kit/run'
import { failed } from '../../agent-kit/verdicts'
import { Failure } from '../../disk/disk'
import { headerOf, textAt } from './front-matter'
import { field } from './listing'
import { AGENTS, foldersOf, profilePrompts, type Folder } from './places'
import { MANUAL } from './skills'
import { filesIn } from './walk'

export function subAgents(run: Run): Extra[] {
  const found = foldersOf(run, AGENTS).flatMap((folder) => {
    const ending = folder.path === profilePrompts(run) ? '.agent.md' : '.md'
    return filesIn(run, folder, 0).flatMap((path) => (path.endsWith(ending) ? agentAt(run, path, folder) : []))
  })
  if (found.length > 0)
    run.assume('A custom agent is counted by its name and description. The tags around them were not recorded.')
  return [...new Map(found.map((agent) => [agent.path, agent])).values()]
}

function agentAt(run: Run, path: string, { scope, off }: Folder): Extra {
  const agent = {
    kind: 'sub-agent',
    name: run.path.basename(path).replace(/(\.agent)?\.md$/, ''),
    path,
    scope,
  } as const
  const file = run.files.open(path)
  if (file instanceof Failure) return { ...agent, state: 'rejected', reason: failed(file).reason }
  const header = headerOf(file)
  const [name, description] = [textAt(header, 'name') ?? agent.name, textAt(header, 'description') ?? '']
  const named = { ...agent, name, description }
  if (off) return { ...named, state: 'disabled', reason: off }
  if (textAt(header, 'disable-model-invocation') === 'true') return { ...named, state: 'explicit', reason: MANUAL }
  return { ...named, state: 'offered', entry: field('name', name) + field('description', description) }
}
