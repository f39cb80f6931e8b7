// For work that must not hold up what is about to be drawn.
import { useEffect, useState } from 'react'

/** Returns a function that calls it off, if the frame has not begun. */
export function afterPaint(work: () => void): () => void {
  const frame = requestAnimationFrame(() => setTimeout(work))
  return () => cancelAnimationFrame(frame)
}

export function useIsPainted(): boolean {
  const [isPainted, setIsPainted] = useState(false)
  useEffect(() => afterPaint(() => setIsPainted(true)), [])
  return isPainted
}
