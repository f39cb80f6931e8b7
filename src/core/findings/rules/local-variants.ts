// Local files under a name that no agent reads. Each agent needs another name, so there is no fix.
import { isLocalVariant } from '../../agents/near-names'
import { agents } from '../../agents/registry'
import { replacing } from '../../changes/change'
import { textFile } from '../../disk/contents'
import { AgentView } from '../../preview/agent-view'
import { identityOf, reaches } from '../../preview/arrival'
import { hasWord, hiddenByNew } from '../../preview/near-misses'
import { code, list } from '../../text/words'
import type { Audit } from '../audit'
import { hasSubstance, isLocalName, liesIn } from '../texts'
import type { Report } from '../types'

/** Its text does not arrive, and nothing that does tells the model to open it. */
function isLost(audit: Audit, view: AgentView, at: string, mention: string): boolean {
  const file = audit.open(at)
  if (!file || !hasSubstance(file)) return false
  const got = view.sources().flatMap((source) => (reaches(source) && audit.open(identityOf(source))) || [])
  return !got.some((each) => liesIn(file, each) || hasWord(each.text, mention))
}

/** `AGENTS.local.md`, by analogy with `CLAUDE.local.md`. */
export function localVariants(audit: Audit, strays: readonly string[]): Report[] {
  const { path } = audit.top
  return strays
    .filter((at) => isLocalVariant(path.basename(at)))
    .flatMap((at) => {
      const [folder, name] = [path.dirname(at), path.basename(at)]
      // A file that is one agent's own is not meant for the others.
      if (agents.some(({ names }) => names.files.includes(name))) return []
      return audit.visitors
        .map((visitor) => visitor.viewIn(folder))
        .filter((view) => view.agent.names.files.includes(name.replace('.local', '')) && isLost(audit, view, at, name))
        .map((view): Report => {
          const instead = ownLocalFile(view, folder)
          return {
            id: 'misplaced',
            agent: view.agent.id,
            path: at,
            folder,
            cause: 'local',
            title: () => 'A local file has a name that is not read',
            message: (who, s) => `${who} do${s && 'es'} not read ${audit.show(at)}${instead}.`,
            advice:
              'Give it the name that the agent has for a local file, if any. Or move its text to your personal file, or tell the model in the shared file to open it.',
          }
        })
    })
}

function ownLocalFile(view: AgentView, folder: string): string {
  const { agent, place } = view
  const name = agent.names.files.find(isLocalName)
  if (!name) return ''
  const to = place.path.join(folder, name)
  const after = place.files.isPresent(to)
    ? view
    : new AgentView(agent, place.after([replacing(place.files, to, textFile('Text.'))]))
  const hidden = hiddenByNew(view, after, to)
  return `, but would read ${code(name)}${hidden.length > 0 ? `, in place of ${list(hidden)}` : ''}`
}
