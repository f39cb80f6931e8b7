import { useState, type ReactElement } from 'react'
import type { Comparison } from '../../../core'
import { Badge } from '../../ui/badge'
import { count } from '../../ui/format'
import { Prose } from '../../ui/prose'

/** The line on top: how the agents differ, in words. */
export function Differences({ comparison: { differences, previews } }: { comparison: Comparison }): ReactElement {
  const [isOpen, setIsOpen] = useState(false)
  if (differences.length === 0) {
    const calm =
      previews.length < 2
        ? 'Choose a second agent to compare.'
        : previews.some(({ preamble }) => preamble)
          ? 'These agents get the same files.'
          : 'None of these agents gets any guidance here.'
    return <p className="differences faint">{calm}</p>
  }
  return (
    <button className="differences" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
      <Badge tone="warn">{count(differences.length, 'difference')}</Badge>
      <span className={isOpen ? 'all' : 'clip'}>
        {differences.map((sentence) => (
          <span key={sentence}>
            <Prose>{sentence}</Prose>{' '}
          </span>
        ))}
      </span>
      <span className="toggle">{isOpen ? 'Less' : 'More'}</span>
    </button>
  )
}
