import type { ReactElement } from 'react'
import type { CostPart, Preview } from '../../../core'
import { about, namedParts } from '../../../shared/context'
import { reveal, showContext } from '../../state/preview'
import { count } from '../../ui/format'
import { useFileColour } from './colours'

/** The start-up cost: each file in its colour, then the rest by part. On the columns' one scale, `most` fills the bar. */
export function CostBar({
  preview: { agent, context, startup },
  most,
}: {
  preview: Preview
  most: number
}): ReactElement {
  const colourOf = useFileColour()
  const width = (tokens: number): string => `${(100 * tokens) / most}%`
  const titleOf = ({ name, tokens = 0 }: { name: string; tokens?: number }): string =>
    `${name}: ${about(startup ?? {})} ${count(tokens, 'token')}`
  const files = context.filter(({ part, tokens }) => tokens && isGuidance(part))
  const rest = namedParts(startup?.parts).filter(({ part }) => !isGuidance(part))
  return (
    <div className="cost-bar" role="img" aria-label={[...files, ...rest].map(titleOf).join('; ') || 'No tokens'}>
      {files.map(({ name, path = '', tokens = 0 }) => (
        <span
          key={path}
          title={titleOf({ name, tokens })}
          style={{ ...colourOf(path), width: width(tokens) }}
          onClick={() => reveal({ agent, path })}
        />
      ))}
      {rest.map((each) => (
        <span
          key={each.part}
          className={each.part}
          title={titleOf(each)}
          style={{ width: width(each.tokens) }}
          onClick={() => showContext(agent)}
        />
      ))}
    </div>
  )
}

const isGuidance = (part: CostPart): boolean => part === 'projectGuidance' || part === 'personalGuidance'
