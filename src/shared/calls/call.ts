import { z } from 'zod'

/** `call(schema).returns<T>()` */
export function call<Input extends z.ZodType>(input: Input): { returns<Output>(): { input: Input; output(): Output } } {
  // `output` is there for its type alone.
  return { returns: () => ({ input }) as never }
}

export const path = z
  .string()
  .min(1)
  .max(4096)
  .refine((text) => !text.includes('\0'), 'A path cannot hold a NUL character')
export const agentId = z.string().max(64)
export const agents = z.array(agentId).max(64)
export const id = z.string().max(200)
export const text = z.string().max(16 * 1024 * 1024, 'A file can hold at most 16 MiB')
