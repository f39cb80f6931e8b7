import { isUtf8 } from 'node:buffer'
import path from 'node:path'
import { ABSENT, entryAt, replacing, writingThrough, type Change, type Write } from '../../core/changes/change'
import { editorText, savedLike } from '../../core/changes/edited-text'
import { planFileRename } from '../../core/changes/rename'
import { Files } from '../../core/disk/files'
import { InputError } from '../../core/input-error'
import { resolveTyped } from '../../core/preview/open-place'
import type { Machine } from '../../core/preview/place'
import { code } from '../../core/text/words'
import type { Handlers } from '../../shared/api'
import type { editorCalls } from '../../shared/calls/editor'
import type { OpenedFile } from '../../shared/editor'
import { requireInReach } from '../changes/reach'
import type { Reviews } from '../changes/reviews'
import type { EngineContext } from '../engine/context'
import { inSlices } from '../engine/in-slices'
import { statOf } from '../history/entries'
import { stampOf } from '../projects/stamps'
import type { Workspace } from '../projects/workspace'
import { editEffect } from './edit-effect'

/** The write that saving would make; with no text, one that changes nothing. */
export function editOf({ previewed }: EngineContext, machine: Machine, file: string, text?: string): Write {
  const importer = requireInReach(machine, file, { from: previewed })
  const write = writingThrough(new Files(machine.disk, path), file, ABSENT)
  return {
    ...write,
    via: importer ?? write.via,
    after: text === undefined ? write.before : savedLike(write.before, text),
  }
}

export function fileHandlers(
  context: EngineContext,
  workspace: Workspace,
  reviews: Reviews,
): Handlers<keyof typeof editorCalls> {
  const named = (file: string): string => code(path.basename(file))
  const saving = (file: string, write: Write): Change => ({
    summary: `${write.before.kind === 'absent' ? 'Make' : 'Save'} ${named(file)}`,
    writes: [write],
  })
  let effectWork: AbortController | undefined

  async function open(file: string): Promise<OpenedFile> {
    const write = context.watching(['open', file], (machine) => editOf(context, machine, file))
    const { before } = write
    const lock = await reviews.writer.check(saving(file, write)).then(
      () => undefined,
      (error: Error) => error.message,
    )
    return {
      path: file,
      realPath: write.path === file ? undefined : write.path,
      exists: before.kind === 'file',
      text: editorText(before),
      stamp: stampOf(before),
      isUtf8: before.kind !== 'file' || (isUtf8(before.bytes) && !before.bytes.includes(0)),
      lock,
    }
  }

  return {
    'files.open': ({ path: file }) => open(file),
    async 'files.save'({ path: file, text, stamp }) {
      const write = editOf(context, context.freshMachine(), file, text)
      if (stampOf(write.before) !== stamp) {
        context.live.refresh()
        return { movedOn: await open(file) }
      }
      const change = saving(file, write)
      const { confirm, warnings } = await reviews.writer.check(change)
      if (confirm.length + warnings.length > 0) return { review: await reviews.review(change) }
      await reviews.apply(change)
      return { saved: await open(file) }
    },
    async 'files.effect'(input) {
      effectWork?.abort(new InputError('A later edit has taken its place.'))
      const { signal } = (effectWork = new AbortController())
      const countTokens = await context.tokenCounter()
      return context.watching(['effect', input.path], (machine) => {
        const write = editOf(context, machine, input.path, input.text)
        return inSlices(editEffect(machine, workspace, write, input, countTokens), signal)
      })
    },

    'files.planRename'({ path: from, to: typed }) {
      const machine = context.freshMachine()
      const files = new Files(machine.disk, path)
      const to = resolveTyped(machine, path.dirname(from), typed)
      for (const at of [from, to]) requireInReach(machine, at)
      const indexed = workspace.indexer.inspections().flatMap(([, inspection]) => inspection.files)
      const { writes, notes } = planFileRename(files, from, to, {
        known: indexed.map((file) => file.path),
        isHardLinked: (statOf(files, entryAt(files, from))?.nlink ?? 1) > 1,
      })
      const summary = `Rename ${named(from)} to ${code(path.relative(path.dirname(from), to))}`
      return reviews.review({ summary, writes }, notes)
    },
    'files.planDelete'({ path: file }) {
      const machine = context.freshMachine()
      requireInReach(machine, file)
      const removal = replacing(new Files(machine.disk, path), file, ABSENT)
      if (removal.before.kind === 'absent') throw new InputError(`${file} is not there.`)
      return reviews.review({ summary: `Delete ${named(file)}`, writes: [removal] })
    },
    'changes.apply': ({ id, confirmed }) => reviews.applyReviewed(id, confirmed),
  }
}
