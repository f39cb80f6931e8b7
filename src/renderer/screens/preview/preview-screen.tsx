import { useEffect, type ReactElement } from 'react'
import type { Comparison } from '../../../core'
import type { Input } from '../../../shared/api'
import { PreviewFindings } from '../../parts/findings/attention'
import { FolderPicker } from '../../parts/pickers/folder-picker'
import { Colours, useColours } from '../../parts/preview/colours'
import { Columns } from '../../parts/preview/columns'
import { useHasConsent } from '../../state/activity'
import { useApp } from '../../state/app'
import { folderToPreview } from '../../state/current-project'
import { fromHome } from '../../state/paths'
import { openFolder, previewQuestion, usePreview } from '../../state/preview'
import { projectOf } from '../../state/projects'
import { replaceRoute } from '../../state/route'
import { useAnswer } from '../../state/use-answer'
import { EmptyState } from '../../ui/empty-state'
import { Stale } from '../../ui/stale'
import { ContextView } from './context-view'
import { DiffView } from './diff-view'
import { Differences } from './differences'
import { MatrixView } from './matrix-view'
import { Toolbar } from './toolbar'
import { WhyAnswers, WhyBox } from './why'
import './preview-screen.css'

export function PreviewScreen(): ReactElement {
  const cwd = usePreview((state) => state.cwd)
  const read = usePreview((state) => state.read)
  const agents = useApp(({ settings }) => settings.agents)
  const older = usePreview((state) => state.older)
  const question = cwd === undefined ? undefined : previewQuestion(cwd, agents, { read, older })
  const { value, earlier, error, isPending } = useAnswer('preview.compare', question)
  const comparison = value ?? earlier
  // An address may name no folder.
  useEffect(() => {
    const start = cwd === undefined ? folderToPreview() : undefined
    if (start) replaceRoute({ screen: 'preview', cwd: start })
  }, [cwd])

  const chooseFolder = (
    <FolderPicker onPick={openFolder}>
      <button className="button primary">Choose a folder</button>
    </FolderPicker>
  )
  return (
    <>
      <Toolbar project={comparison?.project} isBusy={isPending} />
      {older && (
        <div className="banner" role="note">
          <p>
            With <code>{fromHome(older.path)}</code> as it was: {older.when}. Other files are as they are now.
          </p>
          <button className="button" onClick={() => usePreview.setState({ older: undefined })}>
            Back to now
          </button>
        </div>
      )}
      {!question ? (
        <EmptyState title="What do your agents really read?" actions={chooseFolder}>
          Choose a folder, or drop one here. You get the exact text that each agent is sent when it starts there, and
          what it cuts or skips.
        </EmptyState>
      ) : error ? (
        <EmptyState title="There is nothing to preview" actions={chooseFolder} isError>
          {error}
        </EmptyState>
      ) : agents.length === 0 ? (
        <EmptyState title="No agent is chosen">
          Tick the agents that you use under “Agents”, at the top right.
        </EmptyState>
      ) : (
        comparison && (
          <Stale when={isPending}>
            <Views question={question} comparison={comparison} isPending={isPending} />
          </Stale>
        )
      )}
    </>
  )
}

interface ViewsProps {
  question: Input<'preview.compare'>
  comparison: Comparison
  /** The comparison is that of an earlier question. */
  isPending: boolean
}

function Views({ question, comparison, isPending }: ViewsProps): ReactElement {
  const hasConsent = useHasConsent()
  const view = usePreview((state) => state.view)
  const { previews, project } = comparison
  const owner = projectOf(project)?.path ?? projectOf(comparison.cwd)?.path
  const paths = new Set(
    previews
      .flatMap(({ sources, skills, otherSkills }) => [...sources, ...skills, ...otherSkills])
      .flatMap((each) => ('realPath' in each && each.realPath) || (each.path ?? [])),
  )
  const colours = useColours(previews)
  return (
    <Colours value={colours}>
      <div className="summary" data-differs={comparison.differences.length > 0} data-cwd={comparison.cwd}>
        <Differences comparison={comparison} />
        {owner && <PreviewFindings project={owner} paths={paths} />}
        <WhyBox />
      </div>
      <WhyAnswers question={question} />
      {view === 'text' && (
        <Columns
          previews={previews}
          showsRuns={hasConsent && !question.standIn}
          runsIn={hasConsent && !isPending ? comparison.cwd : undefined}
        />
      )}
      {view === 'context' && <ContextView question={question} cwd={comparison.cwd} />}
      {view === 'matrix' && <MatrixView question={question} project={project} previews={previews} />}
      {view === 'diff' && <DiffView comparison={comparison} read={question.read} standIn={question.standIn} />}
    </Colours>
  )
}
