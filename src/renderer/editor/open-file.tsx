import { call } from '../api'
import { go } from '../app/route'
import { useApp } from '../app/store'
import { showDialog } from '../ui/dialogs'
import { NewFile } from './new-file'

export function openFile(path: string, line?: number): void {
  go({ screen: 'files', path, line })
}

/** Opens the personal file that most of the user's agents read, or one agent's own. If there is none, offers one. */
export async function editPersonalFile(agent?: string): Promise<void> {
  const agents = agent ? [agent] : useApp.getState().settings.agents
  const best = await call('templates.personalFile', { agents })
  if (best && (best.exists || agent))
    go({ screen: 'files', path: best.path, template: best.exists ? undefined : 'personal' })
  else showDialog(<NewFile purpose="personal" />)
}
