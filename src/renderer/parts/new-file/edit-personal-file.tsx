import { call } from '../../state/api'
import { useApp } from '../../state/app'
import { go } from '../../state/route'
import { showDialog } from '../../ui/dialogs'
import { NewFile } from './new-file'

/** Opens the personal file that most of the user's agents read, or one agent's own. If there is none, offers one. */
export async function editPersonalFile(agent?: string): Promise<void> {
  const agents = agent ? [agent] : useApp.getState().settings.agents
  const best = await call('templates.personalFile', { agents })
  if (best && (best.exists || agent))
    go({ screen: 'files', path: best.path, template: best.exists ? undefined : 'personal' })
  else showDialog(<NewFile purpose="personal" />)
}
