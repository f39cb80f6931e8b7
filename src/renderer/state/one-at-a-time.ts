/** Requests that come while `work` is under way make it run once more afterwards, so that slow answers never pile up. */
export function oneAtATime(work: () => Promise<void>): () => void {
  let isRunning = false
  let isWantedAgain = false
  return function run(): void {
    isWantedAgain = isRunning
    if (isRunning) return
    isRunning = true
    void work().finally(() => {
      isRunning = false
      if (isWantedAgain) run()
    })
  }
}
