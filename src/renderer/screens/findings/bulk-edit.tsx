import { useEffect, useState, type ReactElement } from 'react'
import { review } from '../../parts/changes/review'
import { ProjectTicks } from '../../parts/projects/project-ticks'
import { call } from '../../state/api'
import { useProjects } from '../../state/projects'
import { go } from '../../state/route'
import { Dialog } from '../../ui/dialog'
import { closeDialog, noteWriting } from '../../ui/dialogs'
import { count } from '../../ui/format'
import { useAction } from '../../ui/use-action'
import '../../parts/findings/findings.css'

// Kept while the app runs, so that cancelling a review loses nothing that was typed.
let lastTyped = { find: '', replacement: '' }

export function BulkEdit(): ReactElement {
  const projects = useProjects((state) => state.projects)
    .filter(({ readOnly, summary }) => !readOnly && summary?.state === 'ready')
    .map(({ path }) => path)
  const [ticked, setTicked] = useState<readonly string[]>([])
  const [typed, setTyped] = useState(lastTyped)
  const { run, isBusy, error } = useAction()
  useEffect(() => {
    if (lastTyped.find || lastTyped.replacement) noteWriting()
  }, [])
  const edit = { kind: 'replace', ...typed } as const

  const box = (name: keyof typeof typed, label: string, rows: number): ReactElement => (
    <textarea
      className="text-box mono"
      aria-label={label}
      placeholder={label}
      rows={rows}
      value={typed[name]}
      onChange={({ target }) => setTyped(remember({ ...typed, [name]: target.value }))}
    />
  )
  const action = (
    <button className="button primary" disabled={isBusy || ticked.length === 0 || typed.find === ''}>
      Review {count(ticked.length, 'project')}
    </button>
  )
  return (
    <Dialog
      title="Edit many projects"
      about="The exact text is replaced in all their guidance, rules and imports, as one change with one undo."
      size="medium"
      actions={action}
      error={error}
      onClose={closeDialog}
      onSubmit={() => run((signal) => review(call('bulk.plan', { projects: [...ticked], edit }, { signal })))}
    >
      {box('find', 'Text to find', 2)}
      {box('replacement', 'Text to put in its place', 2)}
      <div className="line-up">
        <span className="faint">To put a section in many projects:</span>
        <button type="button" className="button" onClick={openLibrary}>
          Open the Library
        </button>
        <span className="spacer" />
        <button type="button" className="button plain" onClick={() => setTicked(ticked.length > 0 ? [] : projects)}>
          {ticked.length > 0 ? 'Tick none' : 'Tick all'}
        </button>
      </div>
      <ProjectTicks label="Projects" folders={projects} ticked={ticked} onChange={setTicked} />
    </Dialog>
  )
}

function openLibrary(): void {
  closeDialog()
  go({ screen: 'library' })
}

function remember(typed: typeof lastTyped): typeof lastTyped {
  lastTyped = typed
  return typed
}
