import type { ReactElement } from 'react'
import { agentInfo, useApp } from '../../state/app'

interface Props {
  label: string
  value: string[]
  onChange: (agents: string[]) => void
}

/** A choice among the agents that the user works with. */
export function AgentTicks({ label, value, onChange }: Props): ReactElement {
  const agents = useApp(({ settings }) => settings.agents)
  return (
    <div className="ticks" role="group" aria-label={label}>
      <span className="faint">{label}</span>
      {agents.map((id) => (
        <label key={id} className="check">
          <input
            type="checkbox"
            checked={value.includes(id)}
            onChange={({ target }) =>
              onChange(agents.filter((each) => (each === id ? target.checked : value.includes(each))))
            }
          />
          {agentInfo(id).name}
        </label>
      ))}
    </div>
  )
}
