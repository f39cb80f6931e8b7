import type { ReactElement } from 'react'
import type { SearchResult } from '../../../shared/projects'
import { fromHome } from '../../state/paths'
import { projectName } from '../../state/projects'
import { openFile, replaceRoute } from '../../state/route'
import { useAnswer } from '../../state/use-answer'
import { EmptyState } from '../../ui/empty-state'
import { count, list, number } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { ScreenHeader } from '../../ui/screen-header'
import { SearchField } from '../../ui/search-field'
import { Stale } from '../../ui/stale'
import { VirtualList } from '../../ui/virtual-list'
import { Hit } from './hit'
import './search.css'

const LIMIT = 1000

const setQuery = (query: string): void => replaceRoute({ screen: 'search', query })

export function SearchScreen({ query }: { query: string }): ReactElement {
  const { value, earlier, error, isPending } = useAnswer(
    'search.all',
    query.trim() ? { query, limit: LIMIT } : undefined,
    'projects.changed',
  )
  const result = value ?? earlier
  const isIndexing = !!result?.waiting
  const title = !query.trim()
    ? 'Search every project at once'
    : !result || isIndexing
      ? 'Searching…'
      : 'No line matches'
  return (
    <>
      <ScreenHeader isBusy={isPending || isIndexing}>
        <h1>Search</h1>
        <SearchField label="Search all guidance and skills" value={query} onChange={setQuery} width={420} autoFocus />
        <span className="faint" role="status">
          {result && `${result.hasMore ? 'the first ' : ''}${count(result.hits.length, 'line')}`}
          {result?.hasMore ? '; add a word to see the rest' : isIndexing && ' so far'}
        </span>
      </ScreenHeader>
      <Stale when={earlier !== undefined}>
        {result?.hits.length ? (
          <VirtualList rows={result.hits} rowHeight={50} label="Matches" className="hits">
            {(hit) => (
              <button onClick={() => openFile(hit.path, hit.line)}>
                <Hit hit={hit} />
              </button>
            )}
          </VirtualList>
        ) : (
          <EmptyState title={error ? 'The search failed' : title} isError={error !== undefined}>
            {error ??
              'The words are looked for as a phrase in all guidance, rules, skills, sub-agents and output styles. Letter case, backticks and bold make no difference.'}
          </EmptyState>
        )}
        {result && <Unsearched result={result} />}
      </Stale>
    </>
  )
}

/** What the result leaves out. */
export function Unsearched({ result: { unsearched, waiting, failed } }: { result: SearchResult }): ReactElement | null {
  const notes = [
    waiting > 0 && `Still reading your projects, ${number(waiting)} to go. Matches appear as they are found.`,
    failed.length > 0 && `Not searched, because indexing failed: ${firstOf(failed.map(projectName), 'more project')}.`,
    unsearched.length > 0 &&
      `Not searched, because not saved as UTF-8 or over 1 MiB: ${firstOf(unsearched.map(fromHome), 'more file')}.`,
  ].filter(Boolean)
  if (notes.length === 0) return null
  return (
    <p className="unsearched faint">
      <Prose>{notes.join(' ')}</Prose>
    </p>
  )
}

function firstOf(names: readonly string[], more: string): string {
  return list([
    ...names.slice(0, 2).map((name) => `\`${name}\``),
    ...(names.length > 2 ? [count(names.length - 2, more)] : []),
  ])
}
