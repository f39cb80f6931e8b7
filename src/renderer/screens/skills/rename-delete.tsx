import { useState, type ReactElement } from 'react'
import type { LinkedSkill } from '../../../shared/skills'
import { review } from '../../parts/changes/review'
import { call } from '../../state/api'
import { useAnswer } from '../../state/use-answer'
import { showDialog } from '../../ui/dialogs'
import { BeforeReview } from './dialogs'
import { LinkedChoice } from './linked-choice'

/** Goes straight to the review, unless there is a choice between links and real files. */
export async function deleteSkills(keys: string[], onGone: () => void): Promise<void> {
  const linked = await call('skills.linked', { keys })
  if (linked.length > 0) showDialog(<DeleteLinked keys={keys} linked={linked} onGone={onGone} />)
  else await review(call('skills.planDelete', { keys }), onGone)
}

function DeleteLinked({
  keys,
  linked,
  onGone,
}: {
  keys: string[]
  linked: LinkedSkill[]
  onGone: () => void
}): ReactElement {
  const [realFiles, setRealFiles] = useState(false)
  return (
    <BeforeReview
      title={keys.length === 1 ? 'Delete a skill' : `Delete ${keys.length} skills`}
      about="You see every file before anything is removed."
      plan={(signal) => call('skills.planDelete', { keys, realFiles }, { signal })}
      onApplied={onGone}
    >
      <LinkedChoice verb="delete" linked={linked} realFiles={realFiles} onChange={setRealFiles} />
    </BeforeReview>
  )
}

export function RenameSkill({ skillKey: key, name: old }: { skillKey: string; name: string }): ReactElement {
  const [name, setName] = useState(old)
  const [realFiles, setRealFiles] = useState(false)
  const { value: linked = [] } = useAnswer('skills.linked', { keys: [key] })
  return (
    <BeforeReview
      title={`Rename \`${old}\``}
      about="Its folder, its `name`, its links and its identical copies change together."
      plan={
        name.trim()
          ? (signal) => call('skills.planRename', { key, name: name.trim(), realFiles }, { signal })
          : undefined
      }
    >
      <label className="field">
        <input
          aria-label="New name"
          placeholder="New name"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </label>
      <LinkedChoice verb="rename" linked={linked} realFiles={realFiles} onChange={setRealFiles} />
    </BeforeReview>
  )
}
