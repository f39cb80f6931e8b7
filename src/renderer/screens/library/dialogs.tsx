import { useState, type ReactElement } from 'react'
import { ProjectTicks } from '../../parts/projects/project-ticks'
import { call } from '../../state/api'
import { Dialog } from '../../ui/dialog'
import { closeDialog, showDialog } from '../../ui/dialogs'
import { count } from '../../ui/format'
import { useAction } from '../../ui/use-action'
import { reviewHere } from './actions'
import { useLibrary } from './store'
import { forgetApplied, keepTyped, newSectionKey, useTyped } from './typed'

export const withoutEnding = (name: string): string => name.trim().replace(/\.md$/i, '')

export function NameField({ name, onChange }: { name: string; onChange: (name: string) => void }): ReactElement {
  return (
    <label className="field">
      <input
        aria-label="Name"
        placeholder="Name, such as security"
        maxLength={200}
        value={name}
        onChange={({ target }) => onChange(target.value)}
      />
      <span className="faint mono">.md</span>
    </label>
  )
}

/** With `personal`, it makes the personal rules of that name. */
export function NewSection({ personal = '' }: { personal?: string }): ReactElement {
  const key = newSectionKey(personal)
  const draft = useTyped((all) => all[key])
  const [name, text] = [draft?.base.stamp ?? personal, draft?.text ?? '']
  const { run, isBusy, error } = useAction()
  const keep = (typed: { name: string; text: string }): void => keepTyped(key, { text: typed.text, stamp: typed.name })
  function made(): void {
    forgetApplied(key, text)
    const section = withoutEnding(name)
    const isPersonal = /^personal(\.|$)/i.test(section)
    useLibrary.setState(isPersonal ? { view: 'personal' } : { view: 'sections', selection: { section } })
  }
  const back = (): void => showDialog(<NewSection personal={personal} />)
  return (
    <Dialog
      title={personal ? `New \`${personal}.md\`` : 'New section'}
      about={`It becomes a file in the library. ${personal ? 'Your agents get it when you sync.' : 'You choose its projects next.'}`}
      size="medium"
      actions={
        <button className="button primary" disabled={isBusy || name.trim() === '' || text.trim() === ''}>
          Review
        </button>
      }
      error={error}
      onClose={closeDialog}
      onSubmit={() => run((signal) => reviewHere(call('library.planNew', { name, text }, { signal }), made, back))}
    >
      {!personal && <NameField name={name} onChange={(next) => keep({ name: next, text })} />}
      <textarea
        data-has-draft
        className="text-box mono"
        aria-label="Text"
        placeholder={personal ? '- Answer briefly.' : '## Security\n\n- Never log a token.'}
        rows={10}
        value={text}
        onChange={({ target }) => keep({ name, text: target.value })}
      />
    </Dialog>
  )
}

interface AddProps {
  section: string
  /** Those that can take it. */
  projects: readonly string[]
  initial?: readonly string[]
}

export function AddToProjects({ section, projects, initial = [] }: AddProps): ReactElement {
  const [ticked, setTicked] = useState(initial)
  const { run, isBusy, error } = useAction()
  const back = (): void => showDialog(<AddToProjects section={section} projects={projects} initial={ticked} />)
  const plan = (signal: AbortSignal): Promise<unknown> =>
    reviewHere(call('library.planAdd', { section, projects: [...ticked] }, { signal }), undefined, back)
  return (
    <Dialog
      title={`Add \`${section}\` to projects`}
      about="It goes in as few files as possible, so that each of your agents gets it once. An existing section with the same heading becomes the copy, and keeps its own lines."
      size="medium"
      actions={
        <button className="button primary" disabled={isBusy || ticked.length === 0}>
          Review {count(ticked.length, 'project')}
        </button>
      }
      error={error}
      onClose={closeDialog}
      onSubmit={() => run(plan)}
    >
      <div className="line-up">
        <span className="faint spacer">{count(projects.length, 'project')} without it</span>
        <button type="button" className="button plain" onClick={() => setTicked(ticked.length > 0 ? [] : projects)}>
          {ticked.length > 0 ? 'Tick none' : 'Tick all'}
        </button>
      </div>
      <ProjectTicks label="Projects" folders={projects} ticked={ticked} onChange={setTicked} />
    </Dialog>
  )
}
