import { z } from 'zod'
import type { Environment, Session, Settings } from '../models'
import { agents, call, id, path } from './call'

const variables = z.record(z.string().regex(/^\w{1,128}$/), z.string().max(100_000))

/** The window has focus again, so what is not watched may have changed. */
export const refreshCall = { 'app.refresh': call(z.null()).returns<void>() }

export const appCalls = {
  'app.start': call(z.null()).returns<Session>(),
  'app.log': call(z.strictObject({ text: z.string().max(10_000) })).returns<void>(),
  /** Stops the call with that request id, which then fails with "Cancelled.". A write is never stopped. */
  'app.cancel': call(z.strictObject({ request: id })).returns<void>(),
  'app.showLog': call(z.null()).returns<void>(),
  'projects.reveal': call(z.strictObject({ project: path })).returns<void>(),
  /** `library` is the full path of a folder, or null for none. */
  'settings.update': call(
    z.strictObject({ agents: agents.optional(), variables: variables.optional(), library: path.nullable().optional() }),
  ).returns<Settings>(),
  'settings.environment': call(z.null()).returns<Environment>(),

  /** The system's own dialog; null if the user cancels. */
  'folders.choose': call(z.strictObject({ from: path.optional() })).returns<string | null>(),
  /** Shows a file in the file manager, or opens it in the user's own editor. Only the desktop can. */
  'files.showOutside': call(z.strictObject({ path, how: z.enum(['reveal', 'edit']) })).returns<void>(),
  /**
   * A typed path in full, or its refusal. With no `base`, a relative one is refused. A `folder` must be there, and a
   * `file` must be no folder. With `variable`, the text is read as that variable's value.
   */
  'paths.read': call(
    z.strictObject({
      typed: z.string().max(100_000),
      base: path.optional(),
      kind: z.enum(['folder', 'file']).optional(),
      variable: z.string().max(128).optional(),
    }),
  ).returns<string>(),
  /** Turns a typed or dropped path into a folder, and notes it as recent. A file stands for its folder. */
  'folders.open': call(z.strictObject({ typed: path, base: path.optional() })).returns<string>(),
}
