import { InputError } from '../../core'
import type { Handlers } from '../../shared/api'
import { logFile } from '../platform/log'
import type { Engine } from './engine'
import type { WorkerLink } from './worker-link'

export type ShowOutside = (file: string, how: 'reveal' | 'edit') => Promise<void>

/** The calls that hand a path to the file manager or to the user's own editor. Only the desktop can. */
export function outsideHandlers(
  engine: Pick<WorkerLink<Engine, never>, 'call'>,
  show: ShowOutside = () => Promise.reject(new InputError('A browser cannot open other programs.')),
): Handlers<'files.showOutside' | 'projects.reveal' | 'app.showLog'> {
  return {
    async 'files.showOutside'({ path, how }) {
      const { exists, realPath = path } = await engine.call('files.open', { path })
      if (!exists) throw new InputError(`${path} is not there. Save it first.`)
      // The system might run anything else that it is asked to open.
      await (how === 'edit' && /\.(mdc?|txt)$/i.test(realPath) ? show(realPath, 'edit') : show(path, 'reveal'))
    },
    async 'projects.reveal'({ project }) {
      const { projects } = await engine.call('projects.dashboard', null)
      if (!projects.some(({ path }) => path === project))
        throw new InputError(`${project} is not one of your projects.`)
      await show(project, 'reveal')
    },
    'app.showLog': () => show(logFile(), 'reveal'),
  }
}
