import type { ReactElement } from 'react'
import type { SectionState } from '../../../core'
import type { LibraryReaders } from '../../../shared/library'
import { StateBadge } from '../../parts/library/state-badge'
import { FileLink } from '../../parts/projects/file-link'
import { agentInfo } from '../../state/app'
import { fromHome } from '../../state/paths'
import { go } from '../../state/route'
import { count, list, plain } from '../../ui/format'
import { Prose } from '../../ui/prose'

const MAX_COPIES = 200
const BY_URGENCY: SectionState[] = ['conflict', 'missing', 'behind', 'edited', 'current']

/** An edit to a file of the library reaches agents through its copies. */
export function LibraryEffects({ readers: { section, problem, copies } }: { readers: LibraryReaders }): ReactElement {
  const sorted = [...copies].sort((a, b) => BY_URGENCY.indexOf(a.state) - BY_URGENCY.indexOf(b.state))
  return (
    <>
      {problem && (
        <p className="error" role="note">
          <Prose>{problem}</Prose>
        </p>
      )}
      <p className="line-up">
        <span className="faint spacer">
          <Prose>
            {copies.length > 0
              ? `\`${section}\` is in ${count(copies.length, 'file')}. Saving changes none of them: an edit gets there when you update.`
              : `\`${section}\` has not been put in any file yet.`}
          </Prose>
        </span>
        <button className="button" onClick={() => go({ screen: 'library' })}>
          Open the Library
        </button>
      </p>
      <ul className="library-copies" aria-label="Copies, once this is saved">
        {sorted.slice(0, MAX_COPIES).map(({ path, line, state, reason, agents }) => {
          const detail = reason ?? (list(agents.map((id) => agentInfo(id).name)) || 'None of your agents reads it')
          return (
            <li key={`${path}:${line}`} className="line-up">
              <StateBadge state={state} />
              <FileLink path={path} line={line}>
                {fromHome(path)}
              </FileLink>
              <span className="faint clip" title={plain(detail)}>
                <Prose>{detail}</Prose>
              </span>
            </li>
          )
        })}
      </ul>
      {copies.length > MAX_COPIES && <p className="faint">and {count(copies.length - MAX_COPIES, 'more file')}</p>}
    </>
  )
}
