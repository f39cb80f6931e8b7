import { z } from 'zod'
import type { AgentContext, Answer, Comparison, FolderEntry, LineDiff, Matrix } from '../../core'
import { agentId, agents, call, id, path, text } from './call'

/** A file as it is in the editor, or as it was in a version. */
const standIn = z.union([z.strictObject({ path, text }), z.strictObject({ path, version: id })])
const question = z.strictObject({ cwd: path, read: path.optional(), agents, standIn: standIn.optional() })
const side = z.strictObject({ cwd: path, read: path.optional(), agent: agentId })

export const previewCalls = {
  'folders.children': call(z.strictObject({ folder: path })).returns<FolderEntry[]>(),
  'folders.complete': call(
    z.strictObject({ typed: z.string().max(4096), base: path.optional(), withFiles: z.boolean() }),
  ).returns<FolderEntry[]>(),

  'preview.compare': call(question).returns<Comparison>(),
  'preview.context': call(question).returns<AgentContext[]>(),
  'preview.matrix': call(question).returns<Matrix>(),
  'preview.why': call(question.extend({ query: z.string().max(100_000) })).returns<Answer[]>(),
  'preview.diff': call(
    z.strictObject({ left: side, right: side, withWrappers: z.boolean(), standIn: standIn.optional() }),
  ).returns<LineDiff>(),
}
