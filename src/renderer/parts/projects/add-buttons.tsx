import type { ReactElement } from 'react'
import { addProjects } from '../../state/projects'
import { showDialog } from '../../ui/dialogs'
import { FolderPicker } from '../pickers/folder-picker'
import { FindProjects } from './find-projects'

export function AddButtons({ main }: { main: 'find' | 'add' }): ReactElement {
  const classOf = (name: typeof main): string => (name === main ? 'button primary' : 'button')
  return (
    <>
      <button className={classOf('find')} onClick={() => showDialog(<FindProjects />)}>
        Find projects
      </button>
      <FolderPicker onPick={async (typed) => void (await addProjects([typed]))}>
        <button className={classOf('add')}>Add project</button>
      </FolderPicker>
    </>
  )
}
