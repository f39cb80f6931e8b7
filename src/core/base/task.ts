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

/** Runs a task as one step of something larger, whose progress is told in place of the task's own. */
export function* withProgress<Result>(progress: Progress, task: Task<Result>): Task<Result> {
  for (;;) {
    const { done, value } = task.next()
    if (done) return value
    yield progress
  }
}
