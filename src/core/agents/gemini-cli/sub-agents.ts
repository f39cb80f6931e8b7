import type { Extra, NotRun } from '../../agent-kit/extras'
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { failed } from '../../agent-kit/verdicts'
import { Failure } from '../../disk/disk'
import { parseJson, valueAt } from '../../formats/json'
import { sha256 } from '../../text/slow-to-load'
import { code } from '../../text/words'
import { whyUnlisted } from './base-prompt'
import { extensionsOf, withPaths } from './extensions'
import { inPersonal } from './places'
import { falseIn, settingsOf } from './settings'
import { parseSubAgent } from './sub-agent-file'
import { relyOn } from './trust'

export const SUB_AGENT_FOLDER = '.gemini/agents'
const BUILT_IN = ['codebase_investigator', 'cli_help', 'generalist']

type Found = Extra & { path: string }

export function subAgents(run: Run): Extra[] {
  const personal = inPersonal(run, 'agents')
  const project = run.path.join(run.realCwd, SUB_AGENT_FOLDER)
  const inProject = run.files.isSameEntry(project, personal) ? [] : agentsIn(run, project, 'project')
  const found = [
    ...inProject.map((agent) => (agent.state === 'offered' ? { ...agent, ...whyNotApproved(run, agent) } : agent)),
    ...agentsIn(run, personal, 'personal'),
    ...extensionsOf(run).flatMap((extension) =>
      agentsIn(run, run.path.join(extension.folder, 'agents'), 'personal').map((agent) => ({
        ...agent,
        description: agent.description && withPaths(run, extension, agent.description),
        plugin: extension.plugin.name,
        ...whyNotLoaded(extension.plugin),
      })),
    ),
  ]

  const winners = new Map<string, string>()
  return found.map((agent): Extra => {
    const { name, path, state } = agent
    if (state !== 'offered') return agent
    if (BUILT_IN.includes(name)) {
      return { ...agent, state: 'shadowed', reason: 'A built-in sub-agent has the same name, and wins.' }
    }
    const other = winners.get(name)
    if (other) return { ...agent, state: 'shadowed', other, reason: `${run.show(other)} has the same name, and wins.` }
    winners.set(name, path)
    const reason =
      falseIn(run, 'experimental', 'enableAgents') ??
      falseIn(run, 'agents', 'overrides', name, 'enabled') ??
      whyUnlisted(run, 'SubAgents')
    if (reason) return { ...agent, state: 'disabled', reason }
    const description = (agent.description ?? '').replace(/\n{3,}/g, '\n\n')
    const entry = `  <subagent>\n    <name>${name}</name>\n    <description>${description}</description>\n  </subagent>`
    return { ...agent, description, entry }
  })
}

function agentsIn(run: Run, folder: string, scope: Extra['scope']): Found[] {
  return run.files
    .sortedEntries(folder)
    .filter(({ name, kind }) => kind !== 'folder' && name.endsWith('.md'))
    .map(({ name, kind }): Found => {
      const path = run.path.join(folder, name)
      const agent = { kind: 'sub-agent', name: name.slice(0, -'.md'.length), path, scope } as const
      if (kind === 'link' || name.startsWith('_')) {
        return { ...agent, state: 'skipped', reason: 'Gemini CLI skips links here, and names that start with `_`.' }
      }
      const file = run.files.open(path)
      const reading = file instanceof Failure ? { rejected: failed(file).reason } : parseSubAgent(file)
      if (reading === 'remote') {
        return { ...agent, state: 'runs', reason: 'It is a remote agent. What the model is told of it is not known.' }
      }
      if ('rejected' in reading) return { ...agent, state: 'rejected', reason: reading.rejected }
      return { ...agent, ...reading, state: 'offered' }
    })
}

/** A project's sub-agent needs the folder trusted, and its own present text acknowledged. */
function whyNotApproved(run: Run, { name, path }: Found): NotRun {
  const { trust } = settingsOf(run)
  if (trust.refusal) return { state: 'untrusted', reason: trust.refusal }
  const store = inPersonal(run, 'acknowledgments', 'agents.json')
  const effect = 'This preview assumes that no project’s sub-agent is acknowledged.'
  const approved = valueAt(readSettings(run, store, parseJson, effect), run.realCwd, name)
  const hash = sha256(run.files.text(path) ?? '')
  if (approved === hash) {
    relyOn(run, trust)
    return undefined
  }
  const why = approved === undefined ? `${run.show(store)} has no record of that` : 'it has changed since you did'
  return { state: 'untrusted', reason: `Gemini CLI lists ${code(name)} once you have acknowledged it, and ${why}.` }
}
