import { Fragment, type ReactElement } from 'react'
import { ExactText } from '../../ui/exact-text'
import { count } from '../../ui/format'

const MAX_LINES = 200
const MAX_LINE_LENGTH = 2000

/** A section's text, with what is hidden in it shown. */
export function TextBlock({ children }: { children: string }): ReactElement {
  const lines = children.trimEnd().split('\n')
  return (
    <pre className="exact-block mono library-text" tabIndex={0}>
      {lines.slice(0, MAX_LINES).map((line, index) => (
        <Fragment key={index}>
          <ExactText>{line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line}</ExactText>
          {'\n'}
        </Fragment>
      ))}
      {lines.length > MAX_LINES && <span className="faint">and {count(lines.length - MAX_LINES, 'more line')}</span>}
    </pre>
  )
}
