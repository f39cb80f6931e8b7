import { appDataFolder } from '../../agent-kit/app-data'
import type { Run } from '../../agent-kit/run'

const EDITORS = ['Code', 'Code - Insiders', 'VSCodium', 'Cursor', 'Windsurf']
const EXTENSION = 'User/globalStorage/saoudrizwan.claude-dev'

export const INSTALLED = {
  commands: ['cline'],
  folders: ['.cline', `.vscode-server/data/${EXTENSION}`],
  profiles: EDITORS.map((editor) => `${editor}/${EXTENSION}`),
}

/** macOS asks the user before it lets a program into Documents. Those who have never run Cline are spared that. */
export function mayLookAt(run: Run, at: string): boolean {
  const { machine } = run.place
  if (machine.platform !== 'darwin' || !at.startsWith(run.inHome('Documents/Cline')) || run.env.CLINE_DIR) return true
  const profiles = INSTALLED.profiles.map((folder) => run.path.join(appDataFolder(machine), folder))
  return [...INSTALLED.folders.map((folder) => run.inHome(folder)), ...profiles].some((own) => run.files.isFolder(own))
}
