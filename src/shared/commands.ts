// What the application menu, the palette and the keyboard all offer.

export interface CommandInfo {
  label: string
  menu: 'File' | 'Edit' | 'Go' | 'Help'
  /** Modifiers and a key's code, such as `Mod+Shift+KeyF`. `Mod` is Cmd on macOS and Ctrl elsewhere. */
  keys?: string
  macKeys?: string
}

export const COMMANDS = {
  newFile: { menu: 'File', label: 'New file', keys: 'Mod+KeyN' },
  newSkill: { menu: 'File', label: 'New skill' },
  personalFile: { menu: 'File', label: 'Edit my personal file', keys: 'Mod+Shift+Comma' },
  save: { menu: 'File', label: 'Save', keys: 'Mod+KeyS' },
  closeTab: { menu: 'File', label: 'Close the tab', keys: 'Mod+KeyW' },
  findProjects: { menu: 'File', label: 'Find projects' },
  undoChange: { menu: 'Edit', label: 'Undo the last change to files' },
  bulkEdit: { menu: 'Edit', label: 'Edit many projects' },
  sharePersonal: { menu: 'Edit', label: 'Share my personal file with all agents' },
  palette: { menu: 'Go', label: 'Search or jump', keys: 'Mod+KeyK' },
  search: { menu: 'Go', label: 'Search all text', keys: 'Mod+Shift+KeyF' },
  back: { menu: 'Go', label: 'Back', keys: 'Alt+ArrowLeft', macKeys: 'Mod+BracketLeft' },
  forward: { menu: 'Go', label: 'Forward', keys: 'Alt+ArrowRight', macKeys: 'Mod+BracketRight' },
  dashboard: { menu: 'Go', label: 'Dashboard', keys: 'Mod+Digit1' },
  preview: { menu: 'Go', label: 'Preview', keys: 'Mod+Digit2' },
  files: { menu: 'Go', label: 'Files', keys: 'Mod+Digit3' },
  skills: { menu: 'Go', label: 'Skills', keys: 'Mod+Digit4' },
  findings: { menu: 'Go', label: 'Findings', keys: 'Mod+Digit5' },
  history: { menu: 'Go', label: 'History', keys: 'Mod+Digit6' },
  personal: { menu: 'Go', label: 'Personal files', keys: 'Mod+Digit7' },
  activity: { menu: 'Go', label: 'Activity', keys: 'Mod+Digit8' },
  library: { menu: 'Go', label: 'Library', keys: 'Mod+Digit9' },
  settings: { menu: 'Go', label: 'Settings', keys: 'Mod+Comma' },
  shortcuts: { menu: 'Help', label: 'Keyboard shortcuts', keys: 'Mod+Slash' },
  about: { menu: 'Help', label: 'About Foreword' },
} satisfies Record<string, CommandInfo>

export type CommandId = keyof typeof COMMANDS

const KEY_NAMES: Record<string, string> = { Comma: ',', Slash: '/', BracketLeft: '[', BracketRight: ']' }

export function keysOf(id: CommandId, isMac: boolean): string | undefined {
  const { keys, macKeys }: CommandInfo = COMMANDS[id]
  return (isMac && macKeys) || keys
}

/** The keys as they are printed on a keyboard. */
export function keyNames(keys: string, isMac: boolean): string[] {
  return keys
    .split('+')
    .map((key) =>
      key === 'Mod' ? (isMac ? 'Cmd' : 'Ctrl') : (KEY_NAMES[key] ?? key.replace(/^(Key|Digit|Arrow)/, '')),
    )
}
