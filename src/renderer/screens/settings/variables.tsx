import { useEffect, type ReactElement } from 'react'
import type { Environment } from '../../../shared/models'
import { PathField } from '../../parts/pickers/path-field'
import { useApp } from '../../state/app'
import { Prose } from '../../ui/prose'
import { setOverride, takeTyped, useTyped } from './typed-variables'

const ORIGINS: Record<Environment['loginShell'], string> = {
  'not-needed': 'The values are those that Foreword was started with.',
  reading: 'Your login shell has not answered yet, so these are the values that Foreword was started with.',
  read: 'The values are those that Foreword was started with, and those of your login shell.',
  failed: 'Your login shell could not be run, so these are the values that Foreword was started with.',
}

const RAW_TILDE =
  'Your shell has not replaced this `~`, so an agent may take it for a folder’s name. Use a full path where you set it.'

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
          : `These change what your agents read. ${ORIGINS[environment.loginShell]} An override applies only in this app.`}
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
  const override = useApp(({ settings }): string | undefined => settings.variables[name])
  const isPath = useApp(({ agents }) => agents.some(({ pathVariables }) => pathVariables.includes(name)))
  const own = useTyped((typed) => typed[name]) ?? override
  const take = (): void => void takeTyped(name, inherited)
  // A shortcut or Back changes the screen with no blur.
  useEffect(() => () => void takeTyped(name, inherited), [name, inherited])
  const hasRawTilde = isPath && own === undefined && inherited?.startsWith('~')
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
      <PathField
        label={name}
        placeholder="not set"
        value={own ?? inherited ?? ''}
        reading={own === undefined ? undefined : { variable: name }}
        refusal={hasRawTilde ? RAW_TILDE : undefined}
        onChange={(typed) => useTyped.setState({ [name]: typed })}
        onBlur={take}
        onKeyDown={({ key }) => key === 'Enter' && take()}
      >
        {own !== undefined && (
          <button
            className="button plain"
            aria-label={`Reset ${name}`}
            title={inherited ? `Back to ${inherited}` : 'Reset to no value'}
            onClick={() => setOverride(name, undefined)}
          >
            Reset
          </button>
        )}
      </PathField>
    </div>
  )
}
