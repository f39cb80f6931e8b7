import { InputError } from '../../../core'
import { isMachineFault } from '../../platform/write-whole'

/** What is stored makes no sense. The message is the end of a sentence. */
export class Damage extends Error {}

/** Any failure of `work` is damage, unless the machine is at fault. */
export async function checked<Result>(problem: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    throw isMachineFault(error) || error instanceof InputError ? error : new Damage(problem, { cause: error })
  }
}

/** Undefined if what is read is missing or damaged. */
export function ifSound<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch (error) {
    if (isMachineFault(error)) throw error
    return undefined
  }
}

export function unlessDamage(error: unknown): undefined {
  if (!(error instanceof Damage)) throw error
}
