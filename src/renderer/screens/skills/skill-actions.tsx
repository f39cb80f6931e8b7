import type { ReactElement } from 'react'
import { attempt } from '../../state/app'
import { showDialog } from '../../ui/dialogs'
import { Menu, type MenuItems } from '../../ui/menu'
import { clearSelection, CopySkills, ShareSkills, SwitchSkills } from './dialogs'
import { deleteSkills } from './rename-delete'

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
    { label: 'Turn off for…', run: () => showDialog(<SwitchSkills keys={keys} to="off" />) },
    { label: 'Turn on for…', run: () => showDialog(<SwitchSkills keys={keys} to="on" />) },
    { label: 'Delete…', run: () => attempt(deleteSkills(keys, onGone)), isDangerous: true },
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
