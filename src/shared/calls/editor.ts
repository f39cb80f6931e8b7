import { z } from 'zod'
import type { EditEffect, Filled, Proposal, Template } from '../../core'
import type { Draft, OpenedFile, Review, SaveOutcome } from '../editor'
import { agents, call, id, path, text } from './call'

const file = z.strictObject({ path })
const purpose = z.enum(['personal', 'project', 'package', 'local', 'rule', 'skill'])

export const editorCalls = {
  /** A file that is not there opens empty. */
  'files.open': call(file).returns<OpenedFile>(),
  /** `stamp` is the state that the text began from. */
  'files.save': call(z.strictObject({ path, text, stamp: id })).returns<SaveOutcome>(),
  /** Allows Foreword to write a file outside its project, and to keep its history. */
  'files.confirm': call(file).returns<OpenedFile>(),
  'files.effect': call(z.strictObject({ path, text, agents })).returns<EditEffect>(),
  /** `to` is as typed, from the file's folder. */
  'files.planRename': call(z.strictObject({ path, to: path })).returns<Review>(),
  'files.planDelete': call(file).returns<Review>(),
  /** Returns the id of its entry in the journal, if anything differed. */
  'changes.apply': call(z.strictObject({ id, confirmed: z.array(path).max(100_000) })).returns<string | undefined>(),
}

export const templateCalls = {
  'templates.list': call(z.null()).returns<Template[]>(),
  'templates.fill': call(z.strictObject({ id, path })).returns<Filled>(),
  'templates.add': call(
    z.strictObject({ title: z.string().trim().min(1).max(80), body: z.string().max(100_000) }),
  ).returns<void>(),
  'templates.remove': call(z.strictObject({ id })).returns<void>(),
  'templates.propose': call(
    z.strictObject({ purpose, agents, folder: path.optional(), name: z.string().max(200).optional() }),
  ).returns<Proposal[]>(),
  'templates.personalFile': call(z.strictObject({ agents })).returns<Proposal | undefined>(),
}

/** Answered on the main thread, so that a busy or crashed worker cannot lose one. */
export const draftCalls = {
  'drafts.list': call(z.null()).returns<Draft[]>(),
  'drafts.put': call(z.strictObject({ path, text, base: z.strictObject({ text, stamp: id }) })).returns<void>(),
  'drafts.drop': call(file).returns<void>(),
}
