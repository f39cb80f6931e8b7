import type { ReactElement } from 'react'
import { fromHome } from '../../state/paths'
import { openFile, replaceRoute } from '../../state/route'
import { useAnswer } from '../../state/use-answer'
import { EmptyState } from '../../ui/empty-state'
import { count, list } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { SearchField } from '../../ui/search-field'
import { Stale } from '../../ui/stale'
import { VirtualList } from '../../ui/virtual-list'
import { Hit } from './hit'
import './search.css'

const LIMIT = 1000

const setQuery = (query: string): void => replaceRoute({ screen: 'search', query })

export function SearchScreen({ query }: { query: string }): ReactElement {
  const { value, earlier, isPending } = useAnswer(
    'search.all',
    query.trim() ? { query, limit: LIMIT } : undefined,
    'projects.changed',
  )
  const result = value ?? earlier
  return (
    <>
      <header className="toolbar" data-busy={isPending}>
        <h1>Search</h1>
        <SearchField label="Search all guidance and skills" value={query} onChange={setQuery} width={420} autoFocus />
        <span className="faint" role="status">
          {result && `${result.hasMore ? 'the first ' : ''}${count(result.hits.length, 'line')}`}
        </span>
      </header>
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
          <EmptyState title={result ? 'No line matches' : 'Search every project at once'}>
            The words are looked for as a phrase, in any letter case, in all guidance, rules, skills, sub-agents and
            output styles.
          </EmptyState>
        )}
        {!!result?.unsearched.length && <Unsearched paths={result.unsearched} />}
      </Stale>
    </>
  )
}

export function Unsearched({ paths }: { paths: readonly string[] }): ReactElement {
  const names = paths.slice(0, 2).map((path) => `\`${fromHome(path)}\``)
  const more = paths.length > 2 ? [count(paths.length - 2, 'more file')] : []
  return (
    <p className="unsearched faint">
      <Prose>{`Not searched, because not saved as UTF-8 or over 1 MiB: ${list([...names, ...more])}.`}</Prose>
    </p>
  )
}
