import type { ReactElement } from 'react'
import type { Preview } from '../../../core'
import { reveal } from '../../state/preview'
import { count } from '../../ui/format'
import { useFileColour } from './colours'

/** What is sent at every start: the preamble, and the listing of skills. */
export const totalOf = ({ tokens = 0, cost }: Preview): number => tokens + (cost?.skills ?? 0)

/** Tokens by file. All columns share one scale, on which `most` fills the bar. */
export function CostBar({ preview: { agent, sources, cost }, most }: { preview: Preview; most: number }): ReactElement {
  const colourOf = useFileColour()
  const width = (tokens: number): string => `${(100 * tokens) / most}%`
  const parts = sources.flatMap(({ path, shown, tokens }) =>
    tokens ? [{ path, tokens, title: `${shown}: about ${count(tokens, 'token')}` }] : [],
  )
  return (
    <div className="cost-bar" role="img" aria-label={parts.map(({ title }) => title).join('; ') || 'No tokens'}>
      {parts.map(({ path, tokens, title }) => (
        <span
          key={path}
          title={title}
          style={{ ...colourOf(path), width: width(tokens) }}
          onClick={() => reveal({ agent, path })}
        />
      ))}
      {!!cost?.wrapper && (
        <span
          title={`The agent’s own lines: about ${count(cost.wrapper, 'token')}`}
          style={{ width: width(cost.wrapper) }}
        />
      )}
      {!!cost?.skills && (
        <span
          className="skills"
          title={`The listing of skills: about ${count(cost.skills, 'token')}`}
          style={{ width: width(cost.skills) }}
        />
      )}
    </div>
  )
}
