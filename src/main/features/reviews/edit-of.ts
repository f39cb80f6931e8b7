import path from 'node:path'
import { ABSENT, Files, savedLike, writingThrough, type Machine, type Write } from '../../../core'
import type { Workspace } from '../projects/workspace'

/** The write that saving would make; with no text, one that changes nothing. */
export function editOf(workspace: Workspace, machine: Machine, file: string, text?: string): Write {
  const project = workspace.requireEditable(machine, file)
  const write = writingThrough(new Files(machine.disk, path), file, ABSENT)
  return {
    ...write,
    project,
    after: text === undefined ? write.before : savedLike(write.before, text),
  }
}
