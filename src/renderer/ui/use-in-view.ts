import { useEffect, useState, type RefObject } from 'react'

/** Whether any of an element can be seen. `guess` holds until the browser has said. */
export function useInView(element: RefObject<Element | null>, guess: boolean): boolean {
  const [isInView, setIsInView] = useState(guess)
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setIsInView(entries.at(-1)?.isIntersecting ?? false))
    if (element.current) observer.observe(element.current)
    return () => observer.disconnect()
  }, [element])
  return isInView
}
