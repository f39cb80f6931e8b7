import type { ReactElement } from 'react'
import { review } from '../../parts/changes/review'
import { call } from '../../state/api'
import { attempt } from '../../state/app'
import { showDialog } from '../../ui/dialogs'
import { Menu, type MenuItems } from '../../ui/menu'
import { clearSelection, CopySkills, ShareSkills, TurnOff } from './dialogs'

/** What can be done to one skill or to many. */
export function SkillActions({
  keys,
  more = [],
  onGone = clearSelection,
}: {
  keys: string[]
  more?: MenuItems
  onGone?: () => void
}): ReactElement {
  const items = [
    ...more,
    { label: 'Copy or move…', run: () => showDialog(<CopySkills keys={keys} />) },
    { label: 'Turn off for…', run: () => showDialog(<TurnOff keys={keys} />) },
    { label: 'Delete…', run: () => attempt(review(call('skills.planDelete', { keys }), onGone)), isDangerous: true },
  ]
  return (
    <>
      <button className="button primary" onClick={() => showDialog(<ShareSkills keys={keys} />)}>
        Make available to…
      </button>
      <Menu label="More skill actions" items={items} />
    </>
  )
}
