/** How far a task has come with one stage of its work. */
export interface Progress {
  /** Such as "Checking folders". */
  what: string
  done: number
  total: number
}

/** Long work that can be paused or cancelled wherever it yields. */
export type Task<Result> = Generator<Progress | void, Result, void>

/** Runs a task to its end, without a pause. */
export function runTask<Result>(task: Task<Result>): Result {
  for (;;) {
    const { done, value } = task.next()
    if (done) return value
  }
}
