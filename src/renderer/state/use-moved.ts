import { useEffect, useEffectEvent } from 'react'
import { useAnswer } from './use-answer'

/** Tells where Foreword, in any window, has moved a file that is missing. True until it is known to be simply gone. */
export function useMoved(missing: string | undefined, onMoved: (to: string) => void): boolean {
  const question = missing === undefined ? undefined : { path: missing }
  const { value, isPending } = useAnswer('history.movedTo', question, 'history.changed')
  const follow = useEffectEvent(onMoved)
  useEffect(() => {
    if (value) follow(value)
  }, [value])
  return isPending || Boolean(value)
}
