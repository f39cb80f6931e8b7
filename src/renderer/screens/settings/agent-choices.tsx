import type { ReactElement } from 'react'
import { describeEvidence } from '../../parts/agents/evidence'
import { toggleAgent, useApp } from '../../state/app'
import { fromHome } from '../../state/paths'

export function AgentChoices({ installed }: { installed: Record<string, string> }): ReactElement {
  const { agents, settings } = useApp()
  const byName = [...agents].sort((a, b) => a.name.localeCompare(b.name))
  return (
    <section aria-labelledby="agents-heading">
      <h2 id="agents-heading">Agents I use</h2>
      <p className="faint">
        Unticked agents stay out of the way. Until you choose, Foreword detects agents by their folders and commands,
        without running them.
      </p>
      <div className="card">
        {byName.map(({ id, name, facts }) => (
          <label key={id} className="agent-choice">
            <input type="checkbox" checked={settings.agents.includes(id)} onChange={() => toggleAgent(id)} />
            <b>{name}</b>
            <span className="faint clip">{describeEvidence(facts)}</span>
            <span className="faint clip">
              {installed[id] ? (
                <>
                  found <code>{fromHome(installed[id])}</code>
                </>
              ) : (
                'not found'
              )}
            </span>
          </label>
        ))}
      </div>
    </section>
  )
}
