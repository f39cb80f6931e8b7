import isEqual from 'fast-deep-equal'
import { Info } from 'lucide-react'
import { memo, type ReactElement } from 'react'
import type { Preview } from '../../../core'
import { agentInfo } from '../../state/app'
import { Popup } from '../../ui/popup'
import { Prose } from '../../ui/prose'
import { describeEvidence } from '../agents/evidence'

/** How an agent's rules are known, and what else there is to know about it. */
export const AgentFacts = memo(function AgentFacts({
  agent,
  root,
  caveats,
}: Pick<Preview, 'agent' | 'root' | 'caveats'>): ReactElement {
  const { name, facts } = agentInfo(agent)
  const rows = {
    Checked: `${facts.version}. ${facts.method}`,
    'Project begins': `\`${root.shown}\`. ${root.reason}`,
    Reads: facts.walk,
    Limits: facts.limits,
    'Changes to text': facts.changes,
    'On read': facts.onRead,
    'Edits take effect': facts.takesEffect,
    'Sub-agents': facts.subAgents,
    Conflicts: facts.conflicts,
    'Assumed here': caveats.flatMap(({ level, text }) => (level === 'assumption' ? text : [])).join(' '),
  }
  const trigger = (
    <button className="button plain evidence" aria-label={`About ${name}: ${describeEvidence(facts)}`}>
      <span className="clip">{describeEvidence(facts)}</span>
      <Info size={13} />
    </button>
  )
  return (
    <Popup trigger={trigger} label={`About ${name}`} className="facts">
      <h2>{name}</h2>
      <dl>
        {Object.entries(rows).map(
          ([term, text]) =>
            text && (
              <div key={term}>
                <dt>{term}</dt>
                <dd>
                  <Prose>{text}</Prose>
                </dd>
              </div>
            ),
        )}
      </dl>
    </Popup>
  )
}, isEqual)
