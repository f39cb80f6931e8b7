// What is typed into a variable's field is kept here until it is taken, so that no change of screen or reload loses it.
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import { call } from '../../state/api'
import { updateSettings, useApp } from '../../state/app'

export const useTyped = create<Record<string, string | undefined>>()(
  persist(() => ({}), { name: 'variables', storage: createJSONStorage(() => sessionStorage) }),
)

/** With no value, the override goes. */
export function setOverride(name: string, value: string | undefined): void {
  const others = Object.entries(useApp.getState().settings.variables).filter(([other]) => other !== name)
  updateSettings({ variables: Object.fromEntries(value === undefined ? others : [...others, [name, value]]) })
  useTyped.setState({ [name]: undefined })
}

/** Makes an override of what was typed. A text that is refused stays in its field, which says why. */
export async function takeTyped(name: string, inherited = ''): Promise<void> {
  const typed = useTyped.getState()[name]
  if (typed === undefined) return
  const read = await call('paths.read', { typed, variable: name }).catch(() => undefined)
  if (read !== undefined && useTyped.getState()[name] === typed)
    setOverride(name, read === inherited ? undefined : typed.trim())
}
