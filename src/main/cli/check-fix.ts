import { count, fixChecked, inSequence, list, runTask, type CheckRequest, type FindingId } from '../../core'
import { History } from '../history/history'
import { dataFolder } from '../platform/data-folder'
import { currentHost } from '../platform/host'
import { Refusal } from '../platform/refusal'
import { Writer } from '../writer/writer'
import { shown } from './check-report'
import { machine, trimCache } from './context'
import { printNote } from './output'

/** Applies the projects' own fixes as one change. Personal files are left alone. */
export async function fix(
  requests: readonly CheckRequest[],
  ids: readonly FindingId[],
  isConfirmed: boolean,
): Promise<void> {
  const proofs = requests.map((request) => {
    trimCache()
    return runTask(fixChecked(machine, request, ids))
  })
  for (const { finding, why } of proofs.flatMap(({ left }) => left))
    printNote(`Not fixed: ${finding.id} in ${shown(finding.path)}. ${why}`)
  const { writes, notes } = inSequence(machine, proofs, (_, proof) => proof)
  if (writes.length === 0) return printNote('Nothing was changed.')

  const change = { summary: `Fix ${list(ids)}`, writes }
  const writer = new Writer(new History(dataFolder(), currentHost, printNote), dataFolder(), currentHost, printNote)
  const { confirm } = await writer.check(change)
  if (confirm.length > 0 && !isConfirmed)
    throw new Refusal(`This would write ${list(confirm)}, outside the project. Add \`--yes\` to confirm.`)
  await writer.apply(change, confirm)
  notes.forEach(printNote)
  const fixed = proofs.flatMap((proof) => proof.fixed)
  printNote(
    `Fixed ${count(fixed.length, 'finding')} by changing ${count(writes.length, 'file')}. \`foreword undo\` takes it back.`,
  )
}
