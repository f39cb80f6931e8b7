import { isUtf8 } from 'node:buffer'
import path from 'node:path'
import { isBinaryFileSync } from 'isbinaryfile'
import {
  ABSENT,
  code,
  editorText,
  effectOfEdit,
  entryAt,
  Files,
  InputError,
  kindOf,
  pluginRefusal,
  readTypedPath,
  replacing,
  savedLike,
  stampOf,
  writingThrough,
  type Change,
  type EditRequest,
  type Write,
} from '../../../core'
import type { Handlers } from '../../../shared/api'
import type { editorCalls } from '../../../shared/calls/editor'
import type { OpenedFile } from '../../../shared/editor'
import { PERSONAL } from '../../../shared/projects'
import { NO_CALLER } from '../../platform/caller'
import { freshFiles, statOf } from '../../platform/entries'
import { inSlices } from '../../platform/in-slices'
import { tokenCounter } from '../../platform/tokens'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import { editOf } from '../reviews/edit-of'
import type { Reviews } from '../reviews/reviews'
import { formOf, sampleOf } from './form'
import { masksFor } from './masks'

const MAX_READS = 3
/** Such a file is meant as text, whatever its bytes, and the editor helps to mend it. */
const TEXT_ENDING = /\.(md|mdc|markdown|txt|toml)$/i

function isBinary(file: string, bytes: Uint8Array): boolean {
  const isGuidance = TEXT_ENDING.test(file) || kindOf(file.replaceAll(path.sep, '/')) !== undefined
  return !isGuidance && isBinaryFileSync(Buffer.from(bytes))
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

  /** A file that is overwritten between the read and the record is read again, so that what is shown is in history. */
  async function open(file: string): Promise<OpenedFile> {
    for (let reads = 1; ; reads++) {
      const opened = await readAndRecord(file)
      if (!opened.notKept || opened.isUnconfirmed || reads === MAX_READS) return opened
    }
  }

  async function readAndRecord(file: string): Promise<OpenedFile> {
    // The watched disk may lag behind the real one, and history with it.
    const watched = editOf(workspace, context.watchedMachine(), file)
    const write = { ...watched, ...writingThrough(freshFiles(), file, ABSENT) }
    const { before } = write
    const lock = await reviews.writer.check(saving(file, write)).then(
      ({ unwritable }) => unwritable[0],
      (error: Error) => error.message,
    )
    const binarySize = before.kind === 'file' && isBinary(file, before.bytes) ? before.bytes.length : undefined
    return {
      path: file,
      realPath: write.path === file ? undefined : write.path,
      exists: before.kind === 'file',
      text: binarySize ? '' : editorText(before),
      binarySize,
      stamp: stampOf(before),
      form: formOf(before),
      isUtf8: before.kind !== 'file' || (isUtf8(before.bytes) && !before.bytes.includes(0)),
      lock,
      isOfPlugin: lock === pluginRefusal(write.path) || undefined,
      ...(await reviews.record(write)),
    }
  }

  return {
    'files.open': ({ path: file }) => open(file),
    async 'files.confirm'({ path: file }) {
      await reviews.writer.permission.confirmed.add([editOf(workspace, context.freshMachine(), file).path])
      context.live.refresh()
      for (const name of ['preview.stale', 'history.changed'] as const) context.emit({ name, payload: null })
      return open(file)
    },

    async 'files.save'({ path: file, text, stamp, form }, caller) {
      const write = editOf(workspace, context.freshMachine(), file, text)
      if (stampOf(write.before) !== stamp) {
        context.live.refresh()
        return { movedOn: await open(file) }
      }
      if (form && write.before.kind === 'absent') write.after = savedLike(sampleOf(form), text)
      const change = saving(file, write)
      const { confirm, warnings } = await reviews.writer.check(change)
      if (confirm.length + warnings.length > 0) return { review: await reviews.review(change, caller) }
      const id = await reviews.apply(change)
      return { saved: await open(file), id }
    },
    async 'files.effect'({ path: file, text, agents }, caller) {
      const countTokens = await tokenCounter()
      const machine = context.watchedMachine()
      const request: EditRequest = {
        write: editOf(workspace, machine, file, text),
        path: file,
        agents,
        projects: workspace.known(),
        personal: workspace.indexer.inspectionOf(PERSONAL),
        dismissedIn: (project = PERSONAL) => workspace.findings.dismissedIn(project),
      }
      // A pause in the typing is no time to show progress.
      return inSlices(effectOfEdit(machine, request, countTokens), { ...NO_CALLER, signal: caller.signal })
    },
    'secrets.masks': ({ texts }) => masksFor(texts),

    'files.planRename'({ path: from, to: typed }, caller) {
      const machine = context.freshMachine()
      const files = new Files(machine.disk, path)
      const to = readTypedPath(machine, path.dirname(from), typed)
      const project = workspace.requireEditable(machine, from)
      const inspections = workspace.indexer.inspections()
      const indexed = inspections.flatMap(([, inspection]) => inspection.files)
      const real = files.realPath(from) ?? from
      const name = path.basename(from).replaceAll(' ', '\\ ')
      return reviews.plan(
        {
          kind: 'rename',
          from,
          to,
          project,
          known: indexed.map((file) => file.path),
          mentioning: indexed.flatMap((file) => (!file.isAside && file.text?.includes(name) ? file.path : [])),
          readIn: inspections.flatMap(([key, { readers }]) => (key !== PERSONAL && readers.has(real) ? key : [])),
          isHardLinked: (statOf(files, entryAt(files, from))?.nlink ?? 1) > 1,
          agents: context.agents,
        },
        caller,
      )
    },
    'files.planDelete'({ path: file }, caller) {
      const machine = context.freshMachine()
      const project = workspace.requireEditable(machine, file)
      const removal = { ...replacing(new Files(machine.disk, path), file, ABSENT), project }
      if (removal.before.kind === 'absent') throw new InputError(`${file} is not there.`)
      return reviews.review({ summary: `Delete ${named(file)}`, writes: [removal] }, caller)
    },
    'changes.apply': ({ id, confirmed }) => reviews.applyReviewed(id, confirmed),
  }
}
