import { Search, X } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Input } from '../../../shared/api'
import { FateBadge } from '../../parts/preview/fate-badge'
import { agentInfo } from '../../state/app'
import { reveal, usePreview } from '../../state/preview'
import { useAnswer } from '../../state/use-answer'
import { Prose } from '../../ui/prose'
import { staleProps } from '../../ui/stale'
import { useDebounced } from '../../ui/use-debounced'

const setQuery = (query: string): void => void usePreview.setState({ query })

export function WhyBox(): ReactElement {
  const query = usePreview((state) => state.query)
  return (
    <div className="field why-box">
      <Search size={14} />
      <input
        aria-label="Ask whether an agent gets a sentence or file"
        placeholder="Which agents get this text?"
        spellCheck={false}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
        onKeyDown={({ key }) => key === 'Escape' && setQuery('')}
      />
      {query && (
        <button aria-label="Clear" onClick={() => setQuery('')}>
          <X size={14} style={{ display: 'block' }} />
        </button>
      )}
    </div>
  )
}

/** For each agent, whether the sentence in the box arrives. */
export function WhyAnswers({ question }: { question: Input<'preview.compare'> }): ReactElement | null {
  const typed = usePreview((state) => state.query).trim()
  const query = useDebounced(typed, 150)
  const { value, earlier, error, isPending } = useAnswer('preview.why', query ? { ...question, query } : undefined)
  const answers = value ?? earlier
  const isStale = isPending || typed !== query
  const message = error ?? (answers?.every(({ fate }) => fate === 'missing') ? answers[0]?.reason : undefined)
  if (message) {
    return (
      <p className="why-answers message" role="status" {...staleProps(isStale)}>
        <Prose>{message}</Prose>
      </p>
    )
  }
  if (!answers) return null
  return (
    <ul className="why-answers" aria-label="Who gets it" {...staleProps(isStale)}>
      {answers.map(({ agent, path, shown, line, reason, ...verdict }) => (
        <li key={agent}>
          <button onClick={() => path && reveal({ agent, path, line })}>
            <b>{agentInfo(agent).name}</b>
            <span>
              <FateBadge {...verdict} />
            </span>
            <span>
              <code className="faint">{line ? `${shown}:${line}` : shown}</code> <Prose>{reason}</Prose>
            </span>
          </button>
        </li>
      ))}
    </ul>
  )
}
