import { useState, type ReactElement, type ReactNode } from 'react'
import type { Review } from '../../../shared/editor'
import { PERSONAL } from '../../../shared/projects'
import { AgentTicks } from '../../parts/agents/agent-ticks'
import { review } from '../../parts/changes/review'
import { call } from '../../state/api'
import { agentInfo, useApp } from '../../state/app'
import { fromHome } from '../../state/paths'
import { useProjects } from '../../state/projects'
import { useAnswer } from '../../state/use-answer'
import { Choice } from '../../ui/choice'
import { Dialog } from '../../ui/dialog'
import { closeDialog } from '../../ui/dialogs'
import { Select } from '../../ui/select'
import { useAction } from '../../ui/use-action'
import { LinkedChoice } from './linked-choice'
import { useSkills } from './store'

export const clearSelection = (): void => useSkills.setState({ selected: [] })

interface BeforeReviewProps {
  title: string
  about: string
  /** Absent until enough has been chosen. */
  plan?: (signal: AbortSignal) => Promise<Review>
  onApplied?: () => void
  children: ReactNode
}

/** The choices that come before a review. */
export function BeforeReview({
  title,
  about,
  plan,
  onApplied = clearSelection,
  children,
}: BeforeReviewProps): ReactElement {
  const { run, isBusy, error } = useAction()
  const button = (
    <button className="button primary" disabled={!plan || isBusy}>
      Review
    </button>
  )
  return (
    <Dialog
      title={title}
      about={about}
      size="medium"
      actions={button}
      error={error}
      onClose={closeDialog}
      onSubmit={() => plan && run((signal) => review(plan(signal), onApplied))}
    >
      {children}
    </Dialog>
  )
}

export function ShareSkills({ keys }: { keys: string[] }): ReactElement {
  const [agents, setAgents] = useState(useApp.getState().settings.agents)
  const about =
    'Foreword picks the fewest links or copies that these agents really follow, and tries them before anything is written.'
  return (
    <BeforeReview
      title="Make available to…"
      about={about}
      plan={agents.length > 0 ? (signal) => call('skills.planShare', { keys, agents }, { signal }) : undefined}
    >
      <AgentTicks label="Agents" value={agents} onChange={setAgents} />
    </BeforeReview>
  )
}

const SWITCHING = {
  off: {
    call: 'skills.planTurnOff',
    about: 'One line in the agent’s own settings hides a skill from it. The files stay.',
  },
  on: { call: 'skills.planTurnOn', about: 'The line that hides a skill is taken out of the agent’s own settings.' },
} as const

export function SwitchSkills({ keys, to }: { keys: string[]; to: 'on' | 'off' }): ReactElement {
  const able = useApp
    .getState()
    .settings.agents.map(agentInfo)
    .filter(({ canTurnOffSkills }) => canTurnOffSkills)
  const [agent, setAgent] = useState(able[0]?.id ?? '')
  const plan = (signal: AbortSignal): Promise<Review> =>
    call(SWITCHING[to].call, { keys, agent, cwd: useSkills.getState().cwd }, { signal })
  return (
    <BeforeReview title={`Turn ${to} for…`} about={SWITCHING[to].about} plan={agent ? plan : undefined}>
      <div>
        {agent ? (
          <Select label="Agent" options={able.map(({ id, name }) => [id, name])} value={agent} onChange={setAgent} />
        ) : (
          'None of your agents has such a setting.'
        )}
      </div>
    </BeforeReview>
  )
}

export function Destination({ value, onChange }: { value: string; onChange: (to: string) => void }): ReactElement {
  const projects = useProjects((state) => state.projects).filter(
    ({ readOnly, summary }) => !readOnly && summary?.state === 'ready',
  )
  return (
    <Select
      label="Destination"
      options={[[PERSONAL, 'Personal skills'], ...projects.map(({ path }) => [path, fromHome(path)] as const)]}
      value={value}
      onChange={onChange}
    />
  )
}

const BEST_FOLDER =
  'It goes in the folder that most of your agents search. If a skill of that name differs, you see how.'

export function CopySkills({ keys }: { keys: string[] }): ReactElement {
  const [how, setHow] = useState<'copy' | 'move'>('copy')
  const [to, setTo] = useState(PERSONAL)
  const [realFiles, setRealFiles] = useState(false)
  const { value: linked = [] } = useAnswer('skills.linked', { keys })
  return (
    <BeforeReview
      title="Copy or move"
      about={BEST_FOLDER}
      plan={(signal) => call('skills.planCopy', { keys, to, moves: how === 'move', realFiles }, { signal })}
    >
      <div className="line-up">
        <Choice label="Copy or move" options={{ copy: 'Copy', move: 'Move' }} value={how} onChange={setHow} /> to{' '}
        <Destination value={to} onChange={setTo} />
      </div>
      {how === 'move' && <LinkedChoice verb="move" linked={linked} realFiles={realFiles} onChange={setRealFiles} />}
    </BeforeReview>
  )
}
