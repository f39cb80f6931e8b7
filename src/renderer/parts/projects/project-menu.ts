import type { ProjectRow } from '../../../shared/projects'
import { call } from '../../state/api'
import { attempt, notify, useApp } from '../../state/app'
import { baseName } from '../../state/paths'
import { showFolder } from '../../state/preview'
import { addProjects, updateProject } from '../../state/projects'
import type { MenuItems } from '../../ui/menu'

export function projectMenu({ path, pinned, readOnly, exclude, summary }: ProjectRow): MenuItems {
  async function remove(): Promise<void> {
    await call('projects.remove', { project: path })
    const putBack = async (): Promise<void> => {
      await addProjects([path])
      updateProject({ project: path, pinned, readOnly, exclude })
    }
    const action = summary?.state === 'missing' ? undefined : { label: 'Undo', run: putBack }
    notify(`\`${baseName(path)}\` is off the list. Its files are untouched.`, action)
  }
  return [
    summary?.state === 'ready' && { label: 'Preview', run: () => showFolder(path) },
    summary?.state === 'ready' &&
      useApp.getState().isDesktop && {
        label: 'Show in the file manager',
        run: () => attempt(call('projects.reveal', { project: path })),
      },
    { label: pinned ? 'Unpin' : 'Pin', run: () => updateProject({ project: path, pinned: !pinned }) },
    {
      label: readOnly ? 'Allow writing here' : 'Never write here',
      run: () => updateProject({ project: path, readOnly: !readOnly }),
    },
    { label: 'Remove from the list', run: () => attempt(remove()), isDangerous: true },
  ]
}
