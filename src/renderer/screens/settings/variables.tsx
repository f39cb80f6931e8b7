import type { ReactElement } from 'react'
import type { Environment } from '../../../shared/models'
import { updateSettings, useApp } from '../../state/app'
import { Prose } from '../../ui/prose'

const ORIGINS: Record<Environment['loginShell'], string> = {
  'not-needed': 'The values are those that Foreword was started with.',
  reading: 'Your login shell has not answered yet, so these are the values that Foreword was started with.',
  read: 'The values are those that Foreword was started with, and those of your login shell.',
  failed: 'Your login shell could not be run, so these are the values that Foreword was started with.',
}

export function Variables({ environment }: { environment: Environment }): ReactElement {
  const { agents, settings } = useApp()
  const effects = new Map<string, string[]>()
  for (const { id, name, variables } of agents) {
    for (const [variable, effect] of Object.entries(variables)) {
      const matters = settings.agents.includes(id) || variable in settings.variables
      if (matters) effects.set(variable, [...(effects.get(variable) ?? []), `${name}: ${effect}`])
    }
  }
  return (
    <section aria-labelledby="variables-heading">
      <h2 id="variables-heading">Variables</h2>
      <p className="faint">
        {effects.size === 0
          ? 'No variable changes what your agents read.'
          : `These change what your agents read. ${ORIGINS[environment.loginShell]} An override holds in this app only.`}
      </p>
      {effects.size > 0 && (
        <div className="card">
          {[...effects].map(([name, lines]) => (
            <Variable key={name} name={name} effects={lines} inherited={environment.inherited[name]} />
          ))}
        </div>
      )}
    </section>
  )
}

function Variable({ name, effects, inherited }: { name: string; effects: string[]; inherited?: string }): ReactElement {
  const { [name]: override, ...others } = useApp(({ settings }) => settings.variables)
  const value = override ?? inherited ?? ''
  function set(next: string): void {
    if (next !== value) updateSettings({ variables: next === (inherited ?? '') ? others : { ...others, [name]: next } })
  }
  return (
    <div className="variable">
      <div>
        <code>{name}</code>
        {effects.map((effect) => (
          <p key={effect} className="faint">
            <Prose>{effect}</Prose>
          </p>
        ))}
      </div>
      <div className="field">
        <input
          key={value}
          className="mono"
          aria-label={name}
          placeholder="not set"
          defaultValue={value}
          onBlur={({ target }) => set(target.value)}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && set(currentTarget.value)}
        />
        {override !== undefined && (
          <button
            className="button plain"
            aria-label={`Reset ${name}`}
            title={inherited ? `Back to ${inherited}` : 'Back to not set'}
            onClick={() => updateSettings({ variables: others })}
          >
            Reset
          </button>
        )}
      </div>
    </div>
  )
}
