import { useEffect, useEffectEvent } from 'react'
import { keyNames, keysOf, type CommandId } from '../../shared/commands'

export const isMac = navigator.userAgent.includes('Mac')

const SYMBOLS: Record<string, string> = { Cmd: '⌘', Left: '←', Right: '→' }

export function keysText(keys: string): string {
  return keyNames(keys, isMac)
    .map((key) => SYMBOLS[key] ?? key)
    .join(' ')
}

export function shortcutOf(id: CommandId): string | undefined {
  const keys = keysOf(id, isMac)
  return keys && keysText(keys)
}

export function keysPressed(event: KeyboardEvent): string {
  // A letter goes by the layout. Other keys go by their place, since Shift changes what they type.
  const key = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code
  const modifiers = [(isMac ? event.metaKey : event.ctrlKey) && 'Mod', event.altKey && 'Alt', event.shiftKey && 'Shift']
  return [...modifiers, key].filter(Boolean).join('+')
}

/** The commands that only the screen in view can carry out. */
export const screenCommands = new Map<CommandId, () => void>()

export function useCommand(id: CommandId, action: () => unknown): void {
  const run = useEffectEvent(action)
  useEffect(() => {
    screenCommands.set(id, () => void run())
    return () => void screenCommands.delete(id)
  }, [id])
}
