// How every command that writes a user's files confirms, previews and applies its change.
import { list } from '../../core'
import { History } from '../history/history'
import { dataFolder } from '../platform/data-folder'
import { currentHost } from '../platform/host'
import { Refusal } from '../platform/refusal'
import { Writer, type WriteCheck } from '../writer/writer'
import { printNote } from './output'

export interface WriteOptions {
  json?: boolean
  yes?: boolean
  dryRun?: boolean
}

export const history = new History(dataFolder(), currentHost, printNote)
export const writer = new Writer(history, dataFolder(), currentHost, printNote)

/** Throws as applying would, for a change that cannot be made or that needs `--yes`. */
export function requireAllowed(
  { confirm, unwritable }: Pick<WriteCheck, 'confirm' | 'unwritable'>,
  { yes }: WriteOptions,
): void {
  if (unwritable.length > 0) throw new Refusal(unwritable.join(' '))
  if (confirm.length > 0 && !yes)
    throw new Refusal(`This would write ${list(confirm)}, outside the project. Add \`--yes\` to confirm.`)
}
