import { X } from 'lucide-react'
import type { ReactElement } from 'react'
import { fromHome, relativeTo } from '../../state/paths'
import { useAnswer } from '../../state/use-answer'
import { CopyButton } from '../../ui/copy-button'
import { count } from '../../ui/format'
import { useLibrary, useTyped } from './store'

export function ToCommit(): ReactElement | null {
  const id = useLibrary((state) => state.lastChange)
  const { value: repositories = [] } = useAnswer('changes.toCommit', id ? { id } : undefined, 'history.changed')
  if (repositories.length === 0) return null
  return (
    <section className="banner to-commit" aria-label="To commit">
      <b>To commit in {count(repositories.length, 'repository', 'repositories')}</b>
      <ul tabIndex={0} aria-label="Repositories that the last change wrote in">
        {repositories.map(({ repository, paths }) => (
          <li key={repository} className="mono">
            {fromHome(repository)}{' '}
            <span className="faint">{paths.map((path) => relativeTo(repository, path)).join(', ')}</span>
          </li>
        ))}
      </ul>
      <CopyButton label="Copy their paths" text={repositories.map(({ repository }) => repository).join('\n')} />
      <button
        className="button plain"
        aria-label="Hide this list"
        onClick={() => useLibrary.setState({ lastChange: undefined })}
      >
        <X size={14} />
      </button>
    </section>
  )
}

export function UnfinishedMerges(): ReactElement {
  const merges = useTyped((state) => state.merges)
  return (
    <>
      {merges.map(({ copy }) => (
        <div key={`${copy.path}\0${copy.section}`} className="banner">
          <p>
            Your merge of <code>{copy.section}</code> in <code>{fromHome(copy.path)}</code> is not applied yet.
          </p>
          <button className="button" onClick={() => useLibrary.setState({ merging: copy })}>
            Go on merging
          </button>
        </div>
      ))}
    </>
  )
}
