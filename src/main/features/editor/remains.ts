import { editorText, secretsOf, spelledPath } from '../../../core'
import type { Remnant } from '../../../shared/history'
import type { Leftovers } from '../../history/leftovers'
import { contentsNow, freshFiles } from '../../platform/entries'
import type { EngineContext } from '../context'
import { Drafts } from './drafts'
import { templateStore } from './template-handlers'

/** Takes what was forgotten out of Foreword's own copies, and lists the user's texts that still hold it. */
export async function clearRemains(context: EngineContext, path: string, leftovers: Leftovers): Promise<Remnant[]> {
  const remnants: Remnant[] = []
  const files = freshFiles()
  const now = contentsNow(files, files.realPath(path) ?? path)
  const text = now ? editorText(now) : ''
  const [secret] = secretsOf(text)
  if (secret) remnants.push({ kind: 'file', path, line: text.slice(0, secret.from).split('\n').length })

  const drafts = new Drafts(context.dataFolder, context.tell, (event) => context.emit(event))
  for (const draft of await drafts.list()) {
    if (spelledPath(files, draft.path) === spelledPath(files, path) || leftovers.isIn(draft.base.text))
      await drafts.scrubBase(draft)
    if (leftovers.isIn(draft.text)) remnants.push({ kind: 'draft', path: draft.path, id: draft.id })
  }
  for (const { id, title, body } of (await templateStore(context).read()).templates) {
    if (leftovers.isIn(body) || leftovers.isIn(title)) remnants.push({ kind: 'template', id, title })
  }
  return [...remnants, ...leftovers.alsoIn.map((other): Remnant => ({ kind: 'history', path: other }))]
}
