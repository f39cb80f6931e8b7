import { useState, type ReactElement } from 'react'
import type { Resolution } from '../../../../core'
import { CONFLICT_WORDS, type SkillConflict } from '../../../../shared/skills'
import { MergePane } from '../../../parts/code/merge-pane'
import { DiscardMerge } from '../../../parts/findings/share-merge'
import { fromHome } from '../../../state/paths'
import { Choice } from '../../../ui/choice'
import { Dialog } from '../../../ui/dialog'

export interface ConflictProps {
  resolutions: Record<string, Resolution>
  onResolve: (conflict: SkillConflict, choice: Resolution['choice']) => void
  onMerge: (conflict: SkillConflict) => void
}

export function Conflicts({
  conflicts,
  resolutions,
  onResolve,
  onMerge,
}: ConflictProps & { conflicts: readonly SkillConflict[] }): ReactElement {
  return (
    <ul className="card" aria-label="Conflicts">
      {conflicts.map((conflict) => {
        const { path, name, why, drafts } = conflict
        const choice = resolutions[path]?.choice ?? ''
        const isMerged = typeof choice !== 'string'
        const hasTwin = conflicts.some((other) => other !== conflict && other.name === name)
        return (
          <li key={path} className="skill-conflict">
            <div className="stack">
              <code className="clip">{hasTwin ? fromHome(path) : name}</code>
              <span className="faint">{isMerged ? 'You have merged it.' : CONFLICT_WORDS[why]}</span>
            </div>
            {!isMerged && (
              <Choice
                label={`Whose ${name}`}
                options={{ mine: 'Keep mine', theirs: 'Take theirs' } as Record<typeof choice, string>}
                value={choice}
                onChange={(side) => side && onResolve(conflict, side)}
              />
            )}
            {drafts && (
              <button type="button" className="button" aria-label={`Merge ${name}`} onClick={() => onMerge(conflict)}>
                Merge…
              </button>
            )}
          </li>
        )
      })}
    </ul>
  )
}

interface MergeProps {
  conflict: SkillConflict
  choice?: Resolution['choice']
  onDone: (text: string) => void
  onCancel: () => void
}

export function MergeConflict({ conflict: { name, drafts }, choice, onDone, onCancel }: MergeProps): ReactElement {
  const start = typeof choice === 'object' ? choice.text : (drafts?.mine ?? '')
  const [text, setText] = useState(start)
  const [isLeaving, setIsLeaving] = useState(false)
  if (isLeaving) return <DiscardMerge onKeep={() => setIsLeaving(false)} onDiscard={onCancel} />
  return (
    <Dialog
      title={`Merge \`${name}\``}
      about="The two sides differ only where Foreword could not merge. Take parts from the left, or edit the right."
      size="large"
      actions={<button className="button primary">Done merging</button>}
      onClose={() => (text === start ? onCancel() : setIsLeaving(true))}
      onSubmit={() => onDone(text)}
    >
      <div className="skill-merge">
        <MergePane
          left={{ title: 'With the source’s lines', text: drafts?.theirs ?? '' }}
          right={{ title: 'With yours, as it will be saved', text }}
          onChange={setText}
        />
      </div>
    </Dialog>
  )
}
