// Everything that the page can ask of the machine, and be told by it. Both doors and both ends get their types here.
import { z } from 'zod'
import type { LineDiff } from '../core/preview/line-diff'
import type { Matrix } from '../core/preview/matrix'
import type { Answer } from '../core/preview/why'
import type { Comparison, FolderEntry, Notice, Session, Settings } from './models'

const path = z
  .string()
  .min(1)
  .max(4096)
  .refine((text) => !text.includes('\0'), 'A path cannot hold a NUL character')
const agentId = z.string().max(64)
const agents = z.array(agentId).max(64)
const question = z.strictObject({ cwd: path, read: path.optional(), agents })
const side = z.strictObject({ cwd: path, agent: agentId })

/** `call(schema).returns<T>()` */
function call<Input extends z.ZodType>(input: Input): { returns<Output>(): { input: Input; output(): Output } } {
  // `output` is there for its type alone.
  return { returns: () => ({ input }) as never }
}

export const calls = {
  'app.start': call(z.null()).returns<Session>(),
  /** The window has focus again, so what is not watched may have changed. */
  'app.refresh': call(z.null()).returns<void>(),
  'settings.update': call(z.strictObject({ agents: agents.optional() })).returns<Settings>(),

  /** The system's own dialog; null if the user cancels. */
  'folders.choose': call(z.strictObject({ from: path.optional() })).returns<string | null>(),
  /** Turns a typed or dropped path into a folder, and notes it as recent. A file stands for its folder. */
  'folders.open': call(z.strictObject({ typed: path, base: path.optional() })).returns<string>(),
  'folders.children': call(z.strictObject({ folder: path })).returns<FolderEntry[]>(),
  'folders.complete': call(
    z.strictObject({ typed: z.string().max(4096), base: path.optional(), withFiles: z.boolean() }),
  ).returns<FolderEntry[]>(),

  'preview.compare': call(question).returns<Comparison>(),
  'preview.matrix': call(question).returns<Matrix>(),
  'preview.why': call(question.extend({ query: z.string().max(100_000) })).returns<Answer[]>(),
  'preview.diff': call(z.strictObject({ left: side, right: side, withWrappers: z.boolean() })).returns<LineDiff>(),
}

export interface Events {
  /** Something on the disk has changed that an earlier answer rested on. */
  'preview.stale': null
  'settings.changed': Settings
  /** The app was asked, from outside, to show a folder. */
  'app.open': { folder: string }
  'app.notice': Notice
}

export type CallName = keyof typeof calls
export type Input<Name extends CallName> = z.infer<(typeof calls)[Name]['input']>
export type Output<Name extends CallName> = ReturnType<(typeof calls)[Name]['output']>
export type Handlers<Names extends CallName = CallName> = {
  [Name in Names]: (input: Input<Name>) => Output<Name> | Promise<Output<Name>>
}

export type AppEvent = { [Name in keyof Events]: { name: Name; payload: Events[Name] } }[keyof Events]
export type Reply<Value = unknown> = { ok: true; value: Value } | { ok: false; error: string }

/** What a door gives the page. */
export interface Bridge {
  call(name: CallName, input: unknown): Promise<Reply>
  listen(listener: (event: AppEvent) => void): void
  /** The path of a dropped file. Browsers do not reveal it. */
  pathOf?(file: File): string
}
