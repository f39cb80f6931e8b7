import { useState, type ReactElement } from 'react'
import type { ShareCandidate, Union } from '../../../core'
import { call } from '../../state/api'
import { useApp } from '../../state/app'
import { pathInProject } from '../../state/projects'
import { useAnswer } from '../../state/use-answer'
import { Badge } from '../../ui/badge'
import { Dialog } from '../../ui/dialog'
import { closeDialog, showDialog } from '../../ui/dialogs'
import { count } from '../../ui/format'
import { PathText } from '../../ui/path-text'
import { useAction } from '../../ui/use-action'
import { AgentTicks } from '../agents/agent-ticks'
import { review } from '../changes/review'
import { TakeAway } from '../code/take-away'
import { DiscardMerge, linesOf, ShareMerge } from './share-merge'
import './findings.css'

/** All that the user has merged so far. */
interface Merge {
  source: ShareCandidate
  text: string
  /** Each file, with the lines that the user dropped while merging it. */
  files: { file: ShareCandidate; dropped: string[] }[]
}

interface Props {
  project: string
  folder?: string
  /** What to come back to from a review that was cancelled. */
  resumed?: { agents: string[]; picked: string; merge?: Merge }
}

/** Makes one file the source for all agents. Copies that differ are merged into it by the user. */
export default function Share({ project, folder, resumed }: Props): ReactElement {
  // Not asked again when the disk changes: the plan is refused if a file has moved on from what was shown.
  const { value: candidates, error: failure } = useAnswer('share.candidates', { project, folder }, 'templates.changed')
  const [agents, setAgents] = useState(resumed?.agents ?? useApp.getState().settings.agents)
  const [picked, setPicked] = useState(resumed?.picked)
  const [merge, setMerge] = useState(resumed?.merge)
  const [merging, setMerging] = useState<{ file: ShareCandidate; union: Union }>()
  const [isLeaving, setIsLeaving] = useState(false)
  const { run, isBusy, error } = useAction()
  const source = merge?.source ?? candidates?.find(({ path }) => path === picked) ?? candidates?.[0]
  const text = merge?.text ?? source?.text ?? ''
  const files = merge?.files ?? []
  const nameOf = ({ path }: ShareCandidate): string => pathInProject({ project, path })

  function startMerging(file: ShareCandidate): void {
    if (!source) return
    const input = { project, folder, text, source: source.path, other: file.path }
    run(async (signal) => setMerging({ file, union: await call('share.union', input, { signal }) }))
  }

  function submit(): void {
    if (!source) return
    const [merged, dropped] = [files.map(({ file }) => file), files.flatMap((each) => each.dropped)]
    const input = { project, folder, agents, merged, dropped, text, source: source.path, base: source.text }
    const resume = (): void =>
      showDialog(<Share project={project} folder={folder} resumed={{ agents, merge, picked: source.path }} />)
    run((signal) => review(call('share.plan', input, { signal }), undefined, resume))
  }

  if (isLeaving) return <DiscardMerge onKeep={() => setIsLeaving(false)} onDiscard={closeDialog} />
  if (merging && source) {
    const { file, union } = merging
    const finish = (next: string, dropped: string[]): void => {
      const earlier = files.filter((each) => each.file.path !== file.path)
      const kept = linesOf(next)
      const stillDropped = [...new Set([...droppedFrom(file), ...dropped])].filter((line) => !kept.has(line))
      setMerge({ source, text: next, files: [...earlier, { file, dropped: stillDropped }] })
      setMerging(undefined)
    }
    const names = { source: nameOf(source), other: nameOf(file) }
    return <ShareMerge names={names} union={union} onDone={finish} onCancel={() => setMerging(undefined)} />
  }

  function droppedFrom({ path }: ShareCandidate): string[] {
    return files.find(({ file }) => file.path === path)?.dropped ?? []
  }

  function badgeOf(each: ShareCandidate): ReactElement {
    const dropped = droppedFrom(each).length
    if (each.path === source?.path) return <Badge tone="info">the source</Badge>
    if (dropped > 0) return <Badge tone="warn">merged, with {count(dropped, 'line')} dropped</Badge>
    if (files.some(({ file }) => file.path === each.path)) return <Badge tone="good">merged</Badge>
    if (each.text.trim() === text.trim()) return <Badge tone="quiet">the same text</Badge>
    return <Badge tone="warn">differs, and keeps its text unless merged</Badge>
  }

  return (
    <Dialog
      title="Share with all agents"
      about="One file becomes the source. Each agent gets it once, by an import where that works and a link where not."
      size="medium"
      actions={
        <button className="button primary" disabled={!source || agents.length === 0 || isBusy}>
          Review
        </button>
      }
      error={failure ?? error}
      onClose={() => (merge ? setIsLeaving(true) : closeDialog())}
      onSubmit={submit}
    >
      <div className="card" role="radiogroup" aria-label="The source">
        {candidates?.length === 0 && (
          <p className="faint">There is no guidance here to share yet. Make a file first.</p>
        )}
        {candidates?.map((each) => {
          const isSource = each.path === source?.path
          const isMerged = files.some(({ file }) => file.path === each.path)
          return (
            <div key={each.path} className="line-up share-option">
              <label className="check">
                <input
                  type="radio"
                  name="source"
                  checked={isSource}
                  disabled={merge !== undefined && !isSource}
                  onChange={() => setPicked(each.path)}
                />
                <PathText>{nameOf(each)}</PathText>
              </label>
              {badgeOf(each)}
              <span className="spacer" />
              {!isSource && (isMerged || each.text.trim() !== text.trim()) && (
                <button type="button" className="button" disabled={isBusy} onClick={() => startMerging(each)}>
                  {isMerged ? 'Merge again…' : 'Merge…'}
                </button>
              )}
            </div>
          )
        })}
      </div>
      <AgentTicks label="For" value={agents} onChange={setAgents} />
      {error && merge && (
        <div className="line-up">
          <p className="faint">Your merged text is not saved in any file. Copy or download it before you close this.</p>
          <span className="spacer" />
          <TakeAway path={merge.source.path} text={() => merge.text} />
        </div>
      )}
    </Dialog>
  )
}
