import type { ReactElement } from 'react'
import type { UnusedSkills } from '../../../core'
import { covered } from '../../parts/activity/words'
import { review } from '../../parts/changes/review'
import { useActivityAnswer } from '../../state/activity'
import { call } from '../../state/api'
import { agentInfo, attempt } from '../../state/app'
import { EmptyState } from '../../ui/empty-state'
import { count, number } from '../../ui/format'
import { Stale } from '../../ui/stale'
import { NoRuns } from './no-runs'
import { choose, useChoices, type Filter } from './store'
import { UseTable } from './use-table'

/** What is used, beside what it costs. */
export function UseView({ filter }: { filter: Filter }): ReactElement | false {
  const { value, earlier, error, isPending } = useActivityAnswer('activity.use', filter, [
    'preview.stale',
    'projects.changed',
  ])
  const kept = useChoices((state) => state.kept)
  const use = value ?? earlier
  if (error)
    return (
      <EmptyState title="Usage cannot be shown" isError>
        {error}
      </EmptyState>
    )
  if (!use) return isPending && <p className="table-note">Counting uses…</p>
  const { coverage, rows, unused } = use
  const toggle = (key: string): void =>
    choose({ kept: kept.includes(key) ? kept.filter((each) => each !== key) : [...kept, key] })
  return (
    <Stale when={isPending}>
      {coverage.runs === 0 ? (
        <NoRuns />
      ) : rows.length === 0 ? (
        <EmptyState title="No skill, sub-agent or plugin">{`The transcripts of ${covered(coverage)} show none that was offered or used.`}</EmptyState>
      ) : (
        <>
          <ul className="proposals" aria-label="Unused skills">
            {unused.map((proposal) => (
              <Proposal key={proposal.agent} proposal={proposal} filter={filter} kept={kept} />
            ))}
            {unused.length === 0 && (
              <li className="faint">In {covered(coverage)}, no skill that can be turned off is known to be unused.</li>
            )}
          </ul>
          <UseTable use={use} kept={kept} onToggle={toggle} />
        </>
      )}
    </Stale>
  )
}

interface ProposalProps {
  proposal: UnusedSkills
  filter: Filter
  /** The skills that the user has unticked. */
  kept: readonly string[]
}

function Proposal({ proposal, filter, kept }: ProposalProps): ReactElement {
  const { agent, keys, tokens, isUpperBound, coverage } = proposal
  const chosen = keys.filter((key) => !kept.includes(key))
  const { name } = agentInfo(agent)
  const [these, were] =
    keys.length === 1 ? ['This skill costs', 'was'] : [`These ${number(keys.length)} skills cost`, 'were']
  const action = `Turn off ${count(chosen.length, 'skill')}`
  return (
    <li className="line-up">
      <p className="spacer">
        <b>
          {these} {isUpperBound && 'up to '}
          {count(tokens, 'token')} in each run and {were} not used in {count(coverage.days, 'day')}
        </b>
        <span className="faint">
          {name}, {covered(coverage)}.{keys.length > 1 && ' Untick those that you want to keep.'}
        </span>
      </p>
      <button
        className="button"
        aria-label={`${action} for ${name}`}
        disabled={chosen.length === 0}
        onClick={() => attempt(review(call('activity.planTurnOff', { ...filter, agent, keys: chosen })))}
      >
        {action}…
      </button>
    </li>
  )
}
