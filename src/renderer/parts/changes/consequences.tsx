import { useState, type ReactElement, type ReactNode } from 'react'
import type { LostText } from '../../../core'
import type { Review } from '../../../shared/editor'
import { fromHome } from '../../state/paths'
import { useTabs } from '../../state/tabs'
import { ExactText } from '../../ui/exact-text'
import { count, number } from '../../ui/format'
import { Prose } from '../../ui/prose'

const ITEMS_SHOWN = 4

/** What the diff does not show at a glance, the weightiest first. */
export function Consequences({ review }: { review: Review }): ReactElement {
  const { files, unwritable, skipped, lost, newFindings, ignored, warnings } = review
  const unsaved = useTabs((tabs) => tabs.unsaved)
    .filter((path) => files.some((file) => file.path === path))
    .map(
      (path) =>
        `\`${fromHome(path)}\` has unsaved text in the editor, which stays in its tab and is not part of this change.`,
    )
  const notes = warnings.filter((each) => !skipped.includes(each))
  const sentences = (texts: readonly string[]): ReactNode[] => texts.map((text) => <Prose key={text}>{text}</Prose>)
  return (
    <div className="card consequences">
      <Section title="Cannot be written" tone="bad" items={sentences(unwritable)} />
      <Section title="Will not be done" tone="warn" items={sentences(skipped)} />
      <Section
        title="Text that no file will keep"
        tone="warn"
        items={lost.map((each) => (
          <Lost key={each.path} text={each} />
        ))}
      />
      <Section title="New findings" tone="warn" items={sentences(newFindings.map(({ message }) => message))} />
      <Section
        title="Ignored by git"
        tone="warn"
        items={sentences(ignored.map((path) => `\`${fromHome(path)}\` will not be committed, so nobody else gets it.`))}
      />
      <Section title="Good to know" tone="plain" items={sentences([...unsaved, ...notes])} />
    </div>
  )
}

function Section({
  title,
  tone,
  items,
}: {
  title: string
  tone: 'bad' | 'warn' | 'plain'
  items: ReactNode[]
}): ReactElement | null {
  const [isWhole, setIsWhole] = useState(items.length <= ITEMS_SHOWN + 1)
  if (items.length === 0) return null
  return (
    <section className="consequence" data-tone={tone} aria-label={title}>
      <h3>{title}</h3>
      <ul>
        {items.slice(0, isWhole ? undefined : ITEMS_SHOWN).map((item, index) => (
          <li key={index}>{item}</li>
        ))}
        {!isWhole && (
          <li>
            <button type="button" className="link" onClick={() => setIsWhole(true)}>
              Show {number(items.length - ITEMS_SHOWN)} more
            </button>
          </li>
        )}
      </ul>
    </section>
  )
}

function Lost({ text: { path, lines, total } }: { text: LostText }): ReactElement {
  const name = <code>{fromHome(path)}</code>
  if (total === 0) return <>{name}, which is not text</>
  return (
    <details open={total <= 3}>
      <summary>
        {count(total, 'line')} of {name}
      </summary>
      {lines.map((line, index) => (
        <p key={index} className="mono">
          <ExactText>{line}</ExactText>
        </p>
      ))}
      {total > lines.length && <p className="faint">and {number(total - lines.length)} more, in the diff below</p>}
    </details>
  )
}
