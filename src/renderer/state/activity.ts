import { create } from 'zustand'
import type { ActivityStatus } from '../../shared/activity'
import type { CallName, Events, Input, Output } from '../../shared/api'
import type { Answer } from './answer'
import { call, on } from './api'
import { oneAtATime } from './one-at-a-time'
import { useAnswer } from './use-answer'

export const useActivity = create<{ status?: ActivityStatus; error?: string }>(() => ({}))

export const loadActivity = oneAtATime(() =>
  call('activity.status', {}).then(
    (status) => useActivity.setState({ status }, true),
    (error: Error) => useActivity.setState({ error: error.message }, true),
  ),
)

export function followActivity(): void {
  on('activity.changed', loadActivity)
  on('activity.reading', (reading) =>
    useActivity.setState(({ status }) => (status?.consent === 'given' ? { status: { ...status, reading } } : {})),
  )
}

export async function answerConsent(isGiven: boolean): Promise<void> {
  // Also after a failure: the answer may have been stored, and only the deletion refused.
  await call('activity.consent', { isGiven }).finally(loadActivity)
}

export const useHasConsent = (): boolean => useActivity(({ status }) => status?.consent === 'given')

/** As `useAnswer`. Without consent there is no question, so what was forgotten leaves every window at once. */
export function useActivityAnswer<Name extends Extract<CallName, `activity.${string}`>>(
  name: Name,
  input: Input<Name> | undefined,
  alsoStaleOn: (keyof Events)[] = [],
): Answer<Output<Name>> {
  return useAnswer(name, useHasConsent() ? input : undefined, ['activity.changed', ...alsoStaleOn])
}
