import { InputError } from '../../core'
import { calls, type Caller, type CallName, type Handlers, type Reply } from '../../shared/api'
import { log } from '../platform/log'

/** Checks a call's name and input before its handler sees them. Never rejects. */
export async function dispatch(handlers: Handlers, name: unknown, input: unknown, caller: Caller): Promise<Reply> {
  if (typeof name !== 'string' || !Object.hasOwn(calls, name)) return { ok: false, error: 'There is no such call.' }
  const { data, error } = calls[name as CallName].input.safeParse(input)
  if (error) return { ok: false, error: `Bad arguments for ${name}: ${error.issues[0]?.message}.` }
  try {
    return { ok: true, value: await handlers[name as CallName](data as never, caller) }
  } catch (failure) {
    if (!(failure instanceof InputError)) log(failure)
    return { ok: false, error: (failure as Error).message }
  }
}
