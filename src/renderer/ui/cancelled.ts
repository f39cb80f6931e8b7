/** The browser's own error for work that was stopped on purpose. */
export function cancelledError(): Error {
  return new DOMException('Cancelled.', 'AbortError')
}

/** Such an error is never shown: whoever stopped the work knows. */
export function isCancelled(error: Error): boolean {
  return error.name === 'AbortError'
}
