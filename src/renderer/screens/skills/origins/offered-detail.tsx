import { useState, type ReactElement, type ReactNode } from 'react'
import type { OfferedSkill } from '../../../../shared/skills'
import { Patch } from '../../../parts/changes/patch'
import { fromHome } from '../../../state/paths'
import { useAnswer } from '../../../state/use-answer'
import { Badge } from '../../../ui/badge'
import { ExactText } from '../../../ui/exact-text'
import { count, number, size } from '../../../ui/format'
import { Prose } from '../../../ui/prose'
import { Conflicts, type ConflictProps } from './conflicts'

const MAX_LINES = 2000
const CHANGES_UNFOLDED = 6

/** All that there is to know of one fetched skill. */
export function OfferedDetail({
  offer,
  skill,
  ...choosing
}: ConflictProps & { offer: string; skill: OfferedSkill }): ReactElement {
  const { name, source, folder, description, state, isEdited, cost, cautions, notes, changes, conflicts, files } = skill
  const isOwn = (file: { name: string }): number => Number(/^skill\.md$/i.test(file.name))
  const sorted = [...files].sort((a, b) => isOwn(b) - isOwn(a) || Number(b.isScript) - Number(a.isScript))
  return (
    <section aria-label={name} tabIndex={0}>
      <header>
        <div className="line-up">
          <h3 className="clip">{name}</h3>
          {isEdited && <Badge tone="info">edited locally</Badge>}
        </div>
        <p>{description}</p>
        <p className="faint">
          <Prose>{`From \`${fromHome(source)}\`${folder && `, in \`${folder}\``}.`}</Prose> About{' '}
          {count(cost.always, 'token')} always, and {number(cost.loaded)} when loaded.
        </p>
        {notes.map((note) => (
          <p key={note} className="faint">
            <Prose>{note}</Prose>
          </p>
        ))}
      </header>
      {cautions.length > 0 && (
        <ul className="warning" aria-label="Cautions">
          {cautions.map((caution, at) => (
            <li key={at}>
              <Prose>{caution}</Prose>
            </li>
          ))}
        </ul>
      )}
      {conflicts.length > 0 && <Conflicts conflicts={conflicts} {...choosing} />}
      {changes.length > 0 && <h4>{skill.hasBase ? 'What the source changes' : 'How it differs from yours'}</h4>}
      {changes.map(({ name: file, before, after }, at) => (
        <Folded
          key={file}
          name={file}
          isUnfolded={at < CHANGES_UNFOLDED}
          body={() => <Patch before={before} after={after} />}
        >
          {before.state === 'absent' && <Badge tone="good">new</Badge>}
          {after.state === 'absent' && <Badge tone="bad">deleted</Badge>}
        </Folded>
      ))}
      <h4>{count(files.length, 'file')}</h4>
      {sorted.map((file) => (
        <Folded
          key={file.name}
          name={file.name}
          isUnfolded={state === 'new' && isOwn(file) === 1}
          body={() => <FileText offer={offer} index={skill.index} name={file.name} />}
        >
          {file.isScript && <Badge tone="warn">script</Badge>} <small className="faint">{size(file.size)}</small>
        </Folded>
      ))}
    </section>
  )
}

interface FoldedProps {
  name: string
  isUnfolded: boolean
  body: () => ReactElement
  children: ReactNode
}

function Folded({ name, isUnfolded, body, children }: FoldedProps): ReactElement {
  const [isOpen, setIsOpen] = useState(isUnfolded)
  return (
    <details className="file-change" open={isOpen} onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>
        <code>{name}</code> {children}
      </summary>
      {isOpen && body()}
    </details>
  )
}

/** Not rendered, so that nothing in it can hide. */
function FileText(input: { offer: string; index: number; name: string }): ReactElement {
  const { value, error } = useAnswer('skills.fetchedFile', input)
  const [isWhole, setIsWhole] = useState(false)
  const text =
    value?.state === 'binary' ? 'It is not text.' : `${value?.state === 'link' ? 'A link to ' : ''}${value?.text ?? ''}`
  const lines = (error ?? text).replace(/\n$/, '').split('\n')
  return (
    <pre className="mono exact-block">
      {(isWhole ? lines : lines.slice(0, MAX_LINES)).map((line, at) => (
        <div key={at}>
          <ExactText>{line || ' '}</ExactText>
        </div>
      ))}
      {!isWhole && lines.length > MAX_LINES && (
        <button type="button" className="button" onClick={() => setIsWhole(true)}>
          Show {count(lines.length - MAX_LINES, 'more line')}
        </button>
      )}
    </pre>
  )
}
