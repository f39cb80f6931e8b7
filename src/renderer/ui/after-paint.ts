// For work that must not hold up what is about to be drawn.
import { useEffect, useState } from 'react'

/** Returns a function that calls it off, if it is still waiting for a frame. */
export function afterPaint(work: () => void): () => void {
  // Two frames, since other threads turn the first into pixels after the page has finished with it.
  let frame = requestAnimationFrame(() => (frame = requestAnimationFrame(() => setTimeout(work))))
  return () => cancelAnimationFrame(frame)
}

export function useIsPainted(): boolean {
  const [isPainted, setIsPainted] = useState(false)
  useEffect(() => afterPaint(() => setIsPainted(true)), [])
  return isPainted
}
