import type { ReactElement } from 'react'
import { Rough } from '../../parts/preview/rough'
import { describeStartup, PartsKey } from '../../parts/preview/startup'
import { agentInfo } from '../../state/app'
import { useProjects } from '../../state/projects'
import { count } from '../../ui/format'

/** The numbers of the dashboard's personal row. */
export function PersonalCosts({ agents }: { agents: readonly string[] }): ReactElement | null {
  const cells = useProjects(({ personal }) => personal?.cells)
  if (!cells || agents.length === 0) return null
  return (
    <section aria-labelledby="costs-heading">
      <h2 id="costs-heading">At every start</h2>
      <p className="faint">
        Estimated tokens from your own files alone. An agent’s built-in prompt, hooks and MCP servers are not counted.
      </p>
      <ul className="card">
        {agents.map((id) => {
          const startup = cells[id]?.startup
          return (
            <li key={id} className="cost-row" title={describeStartup(startup)}>
              <b>{agentInfo(id).name}</b>
              {startup ? (
                <span>
                  {count(startup.total, 'token')}
                  <Rough of={startup} />
                </span>
              ) : (
                <span className="faint">…</span>
              )}
              {startup && <PartsKey parts={startup.parts} />}
            </li>
          )
        })}
      </ul>
    </section>
  )
}
