import { X } from 'lucide-react'
import type { ReactElement } from 'react'
import { useStore } from 'zustand'
import { listChange, useToCommit } from '../../parts/library/to-commit'
import { LIBRARY_DRAFT } from '../../state/draft-store'
import { fromHome, relativeTo } from '../../state/paths'
import { drafts } from '../../state/tabs'
import { useAnswer } from '../../state/use-answer'
import { CopyButton } from '../../ui/copy-button'
import { count } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { useLibrary } from './store'
import { mergedCopyOf, useTyped } from './typed'

const MAX_CHANGES = 100

export function ToCommit(): ReactElement | null {
  const [id, ...more] = useToCommit((state) => state.listed).slice(-MAX_CHANGES)
  const { value: repositories = [] } = useAnswer('changes.toCommit', id ? { id, more } : undefined, 'history.changed')
  if (repositories.length === 0) return null
  return (
    <section className="banner to-commit" aria-label="To commit">
      <b>To commit in {count(repositories.length, 'repository', 'repositories')}</b>
      <ul tabIndex={0} aria-label="Repositories that the last change wrote to">
        {repositories.map(({ repository, paths }) => (
          <li key={repository} className="mono">
            {fromHome(repository)}{' '}
            <span className="faint">{paths.map((path) => relativeTo(repository, path)).join(', ')}</span>
          </li>
        ))}
      </ul>
      <CopyButton label="Copy their paths" text={repositories.map(({ repository }) => repository).join('\n')} />
      <button className="button plain" aria-label="Hide this list" onClick={() => listChange()}>
        <X size={14} />
      </button>
    </section>
  )
}

export function UnfinishedMerges(): ReactElement {
  const merges = Object.values(useTyped()).flatMap((draft) => (draft && mergedCopyOf(draft.path)) ?? [])
  return (
    <>
      {merges.map((copy) => (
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

export function NotKept(): ReactElement | undefined {
  const unwritten = useStore(drafts.unwritten).find(({ draft }) => draft.path.startsWith(LIBRARY_DRAFT))
  return (
    unwritten && (
      <div className="banner bad" role="alert">
        <p>
          <b>What you have typed is not kept on the disk.</b> <Prose>{unwritten.cause}</Prose>
        </p>
        <CopyButton text={unwritten.draft.text} label="Copy my text" showsLabel />
      </div>
    )
  )
}
