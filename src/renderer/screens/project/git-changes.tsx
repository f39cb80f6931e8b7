import { useState, type FormEvent, type ReactElement } from 'react'
import { hasEffect, type ProjectChanges } from '../../../shared/difference'
import { call } from '../../state/api'
import { Prose } from '../../ui/prose'
import { useAction } from '../../ui/use-action'
import { ChangesReport } from './changes-report'
import './git-changes.css'

type Kind = 'uncommitted' | 'branch'

/** What the project's uncommitted changes or its branch do to each agent. Git is run only on a click. */
export function GitChanges({ project }: { project: string }): ReactElement {
  const [kind, setKind] = useState<Kind>()
  const [typed, setTyped] = useState('')
  const [shown, setShown] = useState<{ changes: ProjectChanges; time: Date }>()
  const { run, isBusy, error } = useAction()

  function compare(next: Kind): void {
    if (isBusy) return
    setKind(next)
    setShown(undefined)
    const base = next === 'uncommitted' ? 'HEAD' : typed.trim() || undefined
    run(async (signal) => {
      const changes = await call('projects.changes', { project, base }, { signal })
      setShown({ changes, time: new Date() })
      if (next === 'branch') setTyped(changes.base)
    })
  }
  function submit(event: FormEvent): void {
    event.preventDefault()
    compare('branch')
  }

  const subject = kind === 'uncommitted' ? 'Your uncommitted changes' : `The changes since \`${shown?.changes.base}\``
  return (
    <section aria-labelledby="git-changes-heading" className="git-changes" data-busy={isBusy}>
      <h2 id="git-changes-heading">Changes in git</h2>
      <form className="line-up wraps" onSubmit={submit}>
        <button type="button" className="button" onClick={() => compare('uncommitted')}>
          Compare uncommitted changes
        </button>
        <button className="button">Compare this branch</button>
        <label className="field">
          with
          <input
            aria-label="Branch or commit to compare with"
            placeholder="the main branch"
            maxLength={200}
            spellCheck={false}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </label>
      </form>
      <p className="faint" role="status">
        {isBusy ? (
          'Comparing…'
        ) : shown ? (
          <Prose>{summaryOf(subject, shown.changes, shown.time)}</Prose>
        ) : (
          !error && 'See what each agent gains and loses. Foreword runs your git for this, and only to read.'
        )}
      </p>
      {error && (
        <p className="warning" role="alert">
          <Prose>{error}</Prose>
        </p>
      )}
      {shown && hasEffect(shown.changes) && <ChangesReport changes={shown.changes} />}
    </section>
  )
}

/** With the time, because it is not worked out again until it is asked for. */
function summaryOf(subject: string, changes: ProjectChanges, time: Date): string {
  const asOf = `as of ${time.toLocaleTimeString(undefined, { timeStyle: 'short' })}`
  const lead = hasEffect(changes) ? `${subject}, ${asOf}.` : `${subject} make no difference to your agents, ${asOf}.`
  return [lead, ...changes.caveats].join(' ')
}
