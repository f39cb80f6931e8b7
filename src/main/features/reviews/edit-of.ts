import path from 'node:path'
import { ABSENT, Files, savedLike, writingThrough, type Machine, type Write } from '../../../core'
import { requireEditable } from '../../writer/editable'
import type { EngineContext } from '../context'

/** The write that saving would make; with no text, one that changes nothing. */
export function editOf({ previewed }: EngineContext, machine: Machine, file: string, text?: string): Write {
  const importer = requireEditable(machine, file, { from: previewed })
  const write = writingThrough(new Files(machine.disk, path), file, ABSENT)
  return {
    ...write,
    via: importer ?? write.via,
    after: text === undefined ? write.before : savedLike(write.before, text),
  }
}
