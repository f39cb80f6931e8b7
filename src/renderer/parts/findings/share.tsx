import { useState, type ReactElement } from 'react'
import type { ShareCandidate } from '../../../core'
import { call } from '../../state/api'
import { useApp } from '../../state/app'
import { fromHome } from '../../state/paths'
import { pathInProject } from '../../state/projects'
import { useAnswer } from '../../state/use-answer'
import { Badge } from '../../ui/badge'
import { Dialog } from '../../ui/dialog'
import { closeDialog } from '../../ui/dialogs'
import { PathText } from '../../ui/path-text'
import { useAction } from '../../ui/use-action'
import { AgentTicks } from '../agents/agent-ticks'
import { review } from '../changes/review'
import { MergePane } from '../code/merge-pane'
import './findings.css'

/** Makes one file the source for all agents. Copies that differ are merged into it by the user. */
export default function Share({ project, folder }: { project: string; folder?: string }): ReactElement {
  // Not asked again when the disk changes: the plan is refused if a file has moved on from what was shown.
  const { value: candidates, error: failure } = useAnswer('share.candidates', { project, folder }, 'templates.changed')
  const [agents, setAgents] = useState(useApp.getState().settings.agents)
  const [picked, setPicked] = useState<string>()
  const [edited, setEdited] = useState<string>()
  const [merged, setMerged] = useState<ShareCandidate[]>([])
  const [merging, setMerging] = useState<ShareCandidate>()
  const { run, isBusy, error } = useAction()
  const source = candidates?.find(({ path }) => path === picked) ?? candidates?.[0]
  const text = edited ?? source?.text ?? ''
  const isBegun = edited !== undefined || merged.length > 0

  function submit(): void {
    if (merging) {
      setMerged([...merged.filter((other) => other !== merging), merging])
      setMerging(undefined)
    } else if (source) {
      const input = { project, folder, agents, merged, text, source: source.path, base: source.text }
      run((signal) => review(call('share.plan', input, { signal })))
    }
  }
  const action = (
    <button className="button primary" disabled={!source || agents.length === 0 || isBusy}>
      {merging ? 'Done merging' : 'Review'}
    </button>
  )
  const about = merging
    ? 'Take what you want to keep into the right side. The left file then gives way to the shared one; history keeps its text.'
    : 'One file becomes the source. Each agent gets it once, by an import where that works and a link where not.'
  return (
    <Dialog
      title="Share with all agents"
      about={about}
      size={merging ? 'large' : 'medium'}
      actions={action}
      error={failure ?? error}
      onClose={closeDialog}
      onSubmit={submit}
    >
      {merging && source ? (
        <div className="share-merge">
          <MergePane
            left={{ title: fromHome(merging.path), text: merging.text }}
            right={{ title: fromHome(source.path), text }}
            onChange={setEdited}
          />
        </div>
      ) : (
        <>
          <div className="card" role="radiogroup" aria-label="The source">
            {candidates?.length === 0 && (
              <p className="faint">There is no guidance here to share yet. Make a file first.</p>
            )}
            {candidates?.map((each) => (
              <div key={each.path} className="line-up share-option">
                <label className="check">
                  <input
                    type="radio"
                    name="source"
                    checked={each === source}
                    disabled={isBegun && each !== source}
                    onChange={() => setPicked(each.path)}
                  />
                  <PathText>{pathInProject({ project, path: each.path })}</PathText>
                </label>
                {each === source ? (
                  <Badge tone="info">the source</Badge>
                ) : merged.includes(each) ? (
                  <Badge tone="good">merged</Badge>
                ) : each.text.trim() === text.trim() ? (
                  <Badge tone="quiet">the same text</Badge>
                ) : (
                  <Badge tone="warn">differs, and keeps its text unless merged</Badge>
                )}
                <span className="spacer" />
                {each !== source && each.text.trim() !== text.trim() && (
                  <button type="button" className="button" onClick={() => setMerging(each)}>
                    Merge…
                  </button>
                )}
              </div>
            ))}
          </div>
          <AgentTicks label="For" value={agents} onChange={setAgents} />
        </>
      )}
    </Dialog>
  )
}
