/** Long work that can be paused wherever it yields. */
export type Pausable<Result> = Generator<void, Result, void>

export function finish<Result>(work: Pausable<Result>): Result {
  for (;;) {
    const { done, value } = work.next()
    if (done) return value
  }
}
