import { useEffect, useEffectEvent, useRef } from 'react'

/**
 * For a key that is pressed ahead of the answer to what was typed. The function that it returns runs `action` now, or
 * as soon as the answer has come. Typing something else meanwhile calls it off.
 */
export function useWhenAnswered(typed: string, isPending: boolean, action: () => void): () => void {
  const waitingFor = useRef<string>(undefined)
  const run = useEffectEvent(action)
  useEffect(() => {
    if (waitingFor.current !== typed) waitingFor.current = undefined
    if (isPending || waitingFor.current === undefined) return
    waitingFor.current = undefined
    run()
  }, [typed, isPending])

  return () => {
    if (isPending) waitingFor.current = typed
    else action()
  }
}
