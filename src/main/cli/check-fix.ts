import { inSequence } from '../../core/changes/plan'
import type { FindingId } from '../../core/findings/types'
import { provenFixes } from '../../core/fixes/prove'
import { finish } from '../../core/pausable'
import { count, list } from '../../core/text/words'
import { PERSONAL } from '../../shared/projects'
import { Refusal } from '../changes/refusal'
import { Writer } from '../changes/writer'
import { History } from '../history/history'
import { currentHost } from '../host'
import { dataFolder } from '../storage/data-folder'
import type { Job } from './check-jobs'
import { shown } from './check-report'
import { machine } from './context'
import { printNote } from './output'

/** Applies the repositories' own fixes as one change, and says whether anything was written. Personal files are left alone. */
export async function fix(jobs: readonly Job[], ids: readonly FindingId[], isConfirmed: boolean): Promise<boolean> {
  const proofs = jobs
    .filter(({ key }) => key !== PERSONAL)
    .map((job) =>
      finish(
        provenFixes(job.machine(), job.subject, (each) => ids.includes(each.id) && job.counts(each), [
          'files',
          'project-setting',
        ]),
      ),
    )
  for (const { finding, why } of proofs.flatMap(({ left }) => left))
    printNote(`Not fixed: ${finding.id} in ${shown(finding.path)}. ${why}`)
  const { writes, notes } = inSequence(machine, proofs, (_, proof) => proof)
  if (writes.length === 0) {
    printNote('Nothing was changed.')
    return false
  }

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
  return true
}
