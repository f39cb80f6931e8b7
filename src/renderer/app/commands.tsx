// What the palette offers and the keyboard reaches.
import { useEffect, useEffectEvent } from 'react'
import { PERSONAL } from '../../shared/projects'
import { undo } from '../changes/review'
import { NewFile } from '../editor/new-file'
import { editPersonalFile } from '../editor/open-file'
import { useTabs } from '../editor/tabs'
import { BulkEdit } from '../findings/bulk-edit'
import { share } from '../findings/fix-buttons'
import { usePreview } from '../preview/store'
import { FindProjects } from '../projects/find-projects'
import { Palette } from '../search/palette'
import { showDialog } from '../ui/dialogs'
import { go, goBack, goForward } from './route'
import { attempt } from './store'

export interface Command {
  label: string
  /** Modifiers and a key's code, such as `Mod+Shift+KeyF`. `Mod` is Cmd on macOS and Ctrl elsewhere. */
  keys?: string
  run: () => void
}

const isMac = navigator.userAgent.includes('Mac')

export const openPalette = (): void => showDialog(<Palette />)

export const commands: readonly Command[] = [
  { label: 'Go to the dashboard', keys: 'Mod+Digit1', run: () => go({ screen: 'dashboard' }) },
  {
    label: 'Go to the preview',
    keys: 'Mod+Digit2',
    run: () => go({ screen: 'preview', cwd: usePreview.getState().cwd }),
  },
  { label: 'Go to files', keys: 'Mod+Digit3', run: () => go({ screen: 'files', path: useTabs.getState().current }) },
  { label: 'Go to skills', keys: 'Mod+Digit4', run: () => go({ screen: 'skills' }) },
  { label: 'Go to findings', keys: 'Mod+Digit5', run: () => go({ screen: 'findings' }) },
  { label: 'Go to history', keys: 'Mod+Digit6', run: () => go({ screen: 'history' }) },
  { label: 'Go to personal files', run: () => go({ screen: 'personal' }) },
  { label: 'Go to settings', keys: 'Mod+Comma', run: () => go({ screen: 'settings' }) },
  { label: 'Search all text', keys: 'Mod+Shift+KeyF', run: () => go({ screen: 'search', query: '' }) },
  { label: 'Edit my personal file', keys: 'Mod+Shift+Comma', run: () => attempt(editPersonalFile()) },
  { label: 'New file', keys: 'Mod+KeyN', run: () => showDialog(<NewFile />) },
  { label: 'New skill', run: () => showDialog(<NewFile purpose="skill" />) },
  { label: 'Edit many projects', run: () => showDialog(<BulkEdit />) },
  { label: 'Share my personal file with all agents', run: () => share(PERSONAL) },
  { label: 'Undo the last change', run: () => undo() },
  { label: 'Find projects', run: () => showDialog(<FindProjects />) },
  { label: 'Back', keys: isMac ? 'Mod+BracketLeft' : 'Alt+ArrowLeft', run: goBack },
  { label: 'Forward', keys: isMac ? 'Mod+BracketRight' : 'Alt+ArrowRight', run: goForward },
]

export const PALETTE_KEYS = 'Mod+KeyK'

const SYMBOLS: Record<string, string> = {
  Mod: isMac ? '⌘' : 'Ctrl',
  Comma: ',',
  Slash: '/',
  BracketLeft: '[',
  BracketRight: ']',
  ArrowLeft: '←',
  ArrowRight: '→',
}

export function shortcutText(keys: string): string {
  return keys
    .split('+')
    .map((key) => SYMBOLS[key] ?? key.replace(/^(Key|Digit)/, ''))
    .join(' ')
}

const onScreen = new Map([[PALETTE_KEYS, openPalette]])

/** A shortcut that holds while a component is drawn. */
export function useShortcut(keys: string, action: () => unknown): void {
  const run = useEffectEvent(action)
  useEffect(() => {
    onScreen.set(keys, () => void run())
    return () => void onScreen.delete(keys)
  }, [keys])
}

export function runShortcut(event: KeyboardEvent): void {
  // A letter goes by the layout. Other keys go by their place, since Shift changes what they type.
  const key = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code
  const modifiers = [(isMac ? event.metaKey : event.ctrlKey) && 'Mod', event.altKey && 'Alt', event.shiftKey && 'Shift']
  const pressed = [...modifiers, key].filter(Boolean).join('+')
  const run = onScreen.get(pressed) ?? commands.find(({ keys }) => keys === pressed)?.run
  if (!run || event.defaultPrevented) return
  event.preventDefault()
  run()
}
