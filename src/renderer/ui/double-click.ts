/** The button on which the run of clicks began. */
let first: Element | null = null

/**
 * For clicks, as they are captured. The second of a double click would act again, or on whatever has moved under the
 * pointer. A button that is meant to be pressed in quick runs has `data-repeats`.
 */
export function ignoreSecondClick(event: MouseEvent): void {
  const button = event.target instanceof Element ? event.target.closest('button') : null
  if (event.detail <= 1) {
    first = button
    return
  }
  const isHarmless = button === first && !button?.matches('.button:not([data-repeats]), .link')
  if (isHarmless) return
  event.preventDefault()
  event.stopPropagation()
}
