import { useEffect, useState } from 'react'

/** The value, once it has stopped changing. */
export function useDebounced<T>(value: T, milliseconds: number, atFirst = value): T {
  const [settled, setSettled] = useState(atFirst)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds)
    return () => clearTimeout(timer)
  }, [value, milliseconds])
  return settled
}
