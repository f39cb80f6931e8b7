import { useState, type ReactElement } from 'react'
import { review } from '../../parts/changes/review'
import { ProjectTicks } from '../../parts/projects/project-ticks'
import { call } from '../../state/api'
import { useProjects } from '../../state/projects'
import { Choice } from '../../ui/choice'
import { Dialog } from '../../ui/dialog'
import { closeDialog } from '../../ui/dialogs'
import { count } from '../../ui/format'
import { useAction } from '../../ui/use-action'
import '../../parts/findings/findings.css'

const KINDS = { 'add-section': 'Add a section', replace: 'Replace text' }
const ABOUT = {
  'add-section':
    'It goes at the end of each project’s root guidance, so that each agent gets it once, as one change with one undo.',
  replace: 'The exact text is replaced in all their guidance, rules and imports, as one change with one undo.',
}

// Kept while the app runs, so that cancelling a review loses nothing that was typed.
let lastTyped = { text: '', find: '', replacement: '' }

export function BulkEdit(): ReactElement {
  const projects = useProjects((state) => state.projects)
    .filter(({ readOnly, summary }) => !readOnly && summary?.state === 'ready')
    .map(({ path }) => path)
  const [ticked, setTicked] = useState<readonly string[]>([])
  const [kind, setKind] = useState<keyof typeof KINDS>('add-section')
  const [typed, setTyped] = useState(lastTyped)
  const { run, isBusy, error } = useAction()
  const edit =
    kind === 'replace' ? { kind, find: typed.find, replacement: typed.replacement } : { kind, text: typed.text }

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
    <button
      className="button primary"
      disabled={isBusy || ticked.length === 0 || (kind === 'replace' ? typed.find : typed.text.trim()) === ''}
    >
      Review {count(ticked.length, 'project')}
    </button>
  )
  return (
    <Dialog
      title="Edit many projects"
      about={ABOUT[kind]}
      size="medium"
      actions={action}
      error={error}
      onClose={closeDialog}
      onSubmit={() => run((signal) => review(call('bulk.plan', { projects: [...ticked], edit }, { signal })))}
    >
      <div className="line-up">
        <Choice label="Kind of edit" options={KINDS} value={kind} onChange={setKind} />
        <span className="spacer" />
        <button type="button" className="button plain" onClick={() => setTicked(ticked.length > 0 ? [] : projects)}>
          {ticked.length > 0 ? 'Tick none' : 'Tick all'}
        </button>
      </div>
      {kind === 'add-section' && box('text', 'The section, with its heading', 5)}
      {kind === 'replace' && box('find', 'Text to find', 2)}
      {kind === 'replace' && box('replacement', 'Text to put in its place', 2)}
      <ProjectTicks label="Projects" folders={projects} ticked={ticked} onChange={setTicked} />
    </Dialog>
  )
}

function remember(typed: typeof lastTyped): typeof lastTyped {
  lastTyped = typed
  return typed
}
