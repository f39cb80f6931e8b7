import type { ReactElement } from 'react'
import { call } from '../../state/api'
import { FolderPicker } from '../pickers/folder-picker'

async function choose(typed: string): Promise<void> {
  await call('settings.update', { library: await call('folders.open', { typed }) })
}

export function ChooseLibrary({ isMain, children }: { isMain?: boolean; children: string }): ReactElement {
  return (
    <FolderPicker onPick={choose}>
      <button className={isMain ? 'button primary' : 'button'}>{children}</button>
    </FolderPicker>
  )
}
