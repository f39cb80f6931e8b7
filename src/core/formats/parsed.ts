/** A parser's result. `error` is a phrase that can follow a colon. */
export type Parsed<T> = { value: T; error?: undefined } | { value?: undefined; error: string }
