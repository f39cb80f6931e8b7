import { z } from 'zod'
import type { EditEffect, Filled, Proposal, Template } from '../../core'
import type { Draft, Mask, OpenedFile, Review, SaveOutcome } from '../editor'
import { agents, call, id, path, text } from './call'

const file = z.strictObject({ path })
const form = z.strictObject({ hasMark: z.boolean(), isCrlf: z.boolean() }).optional()
const purpose = z.enum(['personal', 'project', 'package', 'local', 'rule', 'skill', 'sub-agent', 'output-style'])

export const editorCalls = {
  /** A file that is not there opens empty. */
  'files.open': call(file).returns<OpenedFile>(),
  /** `stamp` is the state that the text began from. `form` is used if the file is not there. */
  'files.save': call(z.strictObject({ path, text, stamp: id, form })).returns<SaveOutcome>(),
  /** Allows Foreword to write a file outside its project, and to keep its history. */
  'files.confirm': call(file).returns<OpenedFile>(),
  'files.effect': call(z.strictObject({ path, text, agents })).returns<EditEffect>(),
  'secrets.masks': call(z.strictObject({ texts: z.array(text).max(2) })).returns<Mask[]>(),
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
  /** Newest first. */
  'drafts.of': call(file).returns<Draft[]>(),
  'drafts.put': call(
    z.strictObject({
      path,
      text,
      base: z.strictObject({ text, stamp: id, form }),
      id: id.optional(),
      revision: z.int().optional(),
      time: z.iso.datetime().optional(),
      isSetAside: z.boolean().optional(),
    }),
  ).returns<void>(),
  /** With `text`, only if the draft still holds that. */
  'drafts.drop': call(z.strictObject({ path, id: id.optional(), text: text.optional() })).returns<void>(),
}
