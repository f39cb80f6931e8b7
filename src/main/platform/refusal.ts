import { InputError } from '../../core'

/** A change that is well formed, but may not be made as things stand. A command exits with 1. */
export class Refusal extends InputError {}
