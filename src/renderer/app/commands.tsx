// What each command does. Their names and keys are in shared/commands.ts.
import { COMMANDS, keysOf, type CommandId } from '../../shared/commands'
import { PERSONAL } from '../../shared/projects'
import { undo } from '../parts/changes/review'
import { share } from '../parts/findings/fix-buttons'
import { editPersonalFile } from '../parts/new-file/edit-personal-file'
import { NewFile } from '../parts/new-file/new-file'
import { FindProjects } from '../parts/projects/find-projects'
import { BulkEdit } from '../screens/findings/bulk-edit'
import { Palette } from '../screens/search/palette'
import { attempt } from '../state/app'
import { showPreview } from '../state/current-project'
import { isMac, keysPressed, screenCommands } from '../state/keys'
import { go, goBack, goForward } from '../state/route'
import { useTabs } from '../state/tabs'
import { isDialogOpen, showDialog } from '../ui/dialogs'
import { About, Shortcuts } from './help'

const ACTIONS: Partial<Record<CommandId, () => void>> = {
  newFile: () => showDialog(<NewFile />),
  newSkill: () => showDialog(<NewFile purpose="skill" />),
  personalFile: () => attempt(editPersonalFile()),
  findProjects: () => showDialog(<FindProjects />),
  undoChange: () => undo(),
  bulkEdit: () => showDialog(<BulkEdit />),
  sharePersonal: () => share(PERSONAL),
  palette: () => showDialog(<Palette commands={availableCommands()} run={runCommand} />),
  search: () => go({ screen: 'search', query: '' }),
  back: goBack,
  forward: goForward,
  dashboard: () => go({ screen: 'dashboard' }),
  preview: showPreview,
  files: () => go({ screen: 'files', path: useTabs.getState().current }),
  skills: () => go({ screen: 'skills' }),
  findings: () => go({ screen: 'findings' }),
  history: () => go({ screen: 'history' }),
  personal: () => go({ screen: 'personal' }),
  activity: () => go({ screen: 'activity' }),
  library: () => go({ screen: 'library' }),
  settings: () => go({ screen: 'settings' }),
  shortcuts: () => showDialog(<Shortcuts />),
  about: () => showDialog(<About />),
}

function availableCommands(): CommandId[] {
  return (Object.keys(COMMANDS) as CommandId[]).filter((id) => screenCommands.has(id) || id in ACTIONS)
}

/** Not while a dialog is open: another in its place would lose what was typed there. */
export function runCommand(id: CommandId): void {
  if (!isDialogOpen()) (screenCommands.get(id) ?? ACTIONS[id])?.()
}

export function runShortcut(event: KeyboardEvent): void {
  const id = availableCommands().find((each) => keysOf(each, isMac) === keysPressed(event))
  if (!id || event.defaultPrevented) return
  event.preventDefault()
  runCommand(id)
}

/** The buttons on the side of a mouse. */
export function runMouseButton(event: MouseEvent): void {
  if (event.button !== 3 && event.button !== 4) return
  event.preventDefault()
  runCommand(event.button === 3 ? 'back' : 'forward')
}
