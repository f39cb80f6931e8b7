import { useMemo, useState, type ReactElement } from 'react'
import type { JournalEntry } from '../../../shared/history'
import { FileLink } from '../../parts/projects/file-link'
import { baseName, foldersDownTo, fromHome } from '../../state/paths'
import { useProjects } from '../../state/projects'
import { count, list } from '../../ui/format'
import { when } from '../../ui/when'

const PAGE = 100
const PROJECTS_NAMED = 3

/** Files that history has begun to keep. Nothing has happened to them, so they take one line until it is opened. */
export function FirstSeen({ entry: { time, versions } }: { entry: JournalEntry }): ReactElement {
  const [limit, setLimit] = useState(0)
  const projects = useProjects((state) => state.projects)
  const where = useMemo(() => {
    const tops = new Set(projects.map(({ path }) => path))
    const holders = new Set(versions.map(({ path }) => foldersDownTo(path).findLast((folder) => tops.has(folder))))
    const names = [...holders].flatMap((top) => (top ? baseName(top) : []))
    const more = names.length > PROJECTS_NAMED ? [count(names.length - PROJECTS_NAMED, 'more project')] : []
    const all = [...names.slice(0, PROJECTS_NAMED), ...more, ...(holders.has(undefined) ? ['elsewhere'] : [])]
    return names.length > 0 ? ` in ${list(all)}` : ''
  }, [projects, versions])
  return (
    <li className="entry first-seen">
      <div className="line-up">
        <span className="clip">
          First seen: {count(versions.length, 'file')}
          {where}
        </span>
        <span className="faint time">{when(time)}</span>
        <span className="spacer" />
        <button className="button plain" aria-expanded={limit > 0} onClick={() => setLimit(limit > 0 ? 0 : PAGE)}>
          {limit > 0 ? 'Hide the files' : 'Show the files'}
        </button>
      </div>
      {versions.slice(0, limit).map(({ version, path }) => (
        <div key={version} className="line-up">
          <FileLink path={path}>{fromHome(path)}</FileLink>
        </div>
      ))}
      {limit > 0 && limit < versions.length && (
        <button className="link faint" onClick={() => setLimit(limit * 3)}>
          and {count(versions.length - limit, 'more file')}
        </button>
      )}
    </li>
  )
}
