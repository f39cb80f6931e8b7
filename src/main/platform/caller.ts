import { InputError } from '../../core'
import type { Caller } from '../../shared/api'

/** For work that nobody watches or cancels. */
export const NO_CALLER: Caller = { signal: new AbortController().signal, progress: () => undefined }

export class Cancelled extends InputError {
  constructor() {
    super('Cancelled.')
  }
}
