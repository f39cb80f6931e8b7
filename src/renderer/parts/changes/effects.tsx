import type { ReactElement } from 'react'
import type { Effect } from '../../../core'
import { describeShift } from '../../../shared/context'
import { agentInfo } from '../../state/app'
import { fromHome } from '../../state/paths'
import { count, list, number } from '../../ui/format'
import { Prose } from '../../ui/prose'

/** What each agent gains and loses, and where. */
export function Effects({ effects }: { effects: readonly Effect[] }): ReactElement {
  const untouched = effects.filter(({ folders }) => folders === 0).map(({ agent }) => agentInfo(agent).name)
  return (
    <ul className="card effects" aria-label="Effect on each agent">
      {effects.map((effect) => effect.folders > 0 && <AgentEffect key={effect.agent} effect={effect} />)}
      {untouched.length > 0 && <li className="faint rest">No change for {list(untouched)}.</li>}
    </ul>
  )
}

function AgentEffect({ effect: { agent, folders, folder, tokens, lines, notes } }: { effect: Effect }): ReactElement {
  const figures = [
    tokens && `≈ ${describeShift(tokens)}`,
    lines && lines.gained + lines.lost > 0 && `+${number(lines.gained)} −${number(lines.lost)} lines`,
  ].filter(Boolean)
  // With one folder, the line above has named it.
  const figuresPlace = !folder ? ' from personal files' : folders > 1 ? ` in \`${fromHome(folder)}\`` : ''
  return (
    <li>
      <b>{agentInfo(agent).name}</b>
      <span>
        {notes.map(({ text, isHarm, where }) => (
          <p key={text + where[0]} data-harm={isHarm}>
            <Prose>{text}</Prose>{' '}
            <span className="faint" title={where.slice(0, 30).map(fromHome).join('\n')}>
              <Prose>{placesOf(where[0], where.length)}</Prose>
            </span>
          </p>
        ))}
        {notes.length === 0 && (
          <p>
            gets the changed text{' '}
            <span className="faint">
              <Prose>{placesOf(folder, folders)}</Prose>
            </span>
          </p>
        )}
        {figures.length > 0 && (
          <p className="faint">
            <Prose>{figures.join(', ') + figuresPlace}</Prose>
          </p>
        )}
      </span>
    </li>
  )
}

function placesOf(first: string | undefined, total: number): string {
  if (first === undefined) return 'in every project'
  return `in \`${fromHome(first)}\`${total > 1 ? ` and ${count(total - 1, 'more folder')}` : ''}`
}
