import type { Task } from '../base/task'
import { refuseMoveIntoIgnored } from '../changes/moved-text'
import type { NamedPlan } from '../changes/plan'
import { planRenameOfFile, type RenameRequest } from '../changes/rename-request'
import type { Machine } from '../disk/place'
import { withoutSecrets } from '../findings/secrets'
import { planBulk, type BulkRequest } from '../fixes/bulk'
import { planFixes, type FixRequest } from '../fixes/fix-request'
import { planMoves, type MoveRequest } from '../fixes/sections/move-request'
import { planShare, type ShareRequest } from '../fixes/share-request'
import { planOnCopies, type CopyRequest } from '../library/copy-actions'
import { planNewSection, type NewSectionRequest } from '../library/new-section'
import { planSync, type SyncRequest } from '../library/sync'
import { planInstall, type InstallRequest } from '../install/plan-install'
import { planImport, planSkills, type ImportRequest, type SkillRequest } from '../skills/requests'
import { planSwitchIn, type SwitchRequest } from './plan-switch'
import { planUnused, type UnusedRequest } from './plan-unused'

export type ChangeRequest =
  | FixRequest
  | ShareRequest
  | BulkRequest
  | SyncRequest
  | CopyRequest
  | NewSectionRequest
  | SkillRequest
  | ImportRequest
  | InstallRequest
  | RenameRequest
  | SwitchRequest
  | MoveRequest
  | UnusedRequest

/** The writes that would do what is asked. Nothing is written. */
export function* planChange(machine: Machine, request: ChangeRequest): Task<NamedPlan> {
  const plan = yield* planOf(machine, request)
  refuseMoveIntoIgnored(machine, plan.writes)
  const safe = (sentences: readonly string[] = []): string[] => sentences.map((each) => withoutSecrets(each))
  return { ...plan, summary: withoutSecrets(plan.summary), notes: safe(plan.notes), skipped: safe(plan.skipped) }
}

function planOf(machine: Machine, request: ChangeRequest): Task<NamedPlan> {
  switch (request.kind) {
    case 'fix':
      return planFixes(machine, request)
    case 'share':
      return planShare(machine, request)
    case 'bulk':
      return planBulk(machine, request)
    case 'sync':
      return planSync(machine, request)
    case 'resolve-section':
    case 'send-section-back':
    case 'remove-sections':
      return planOnCopies(machine, request)
    case 'new-section':
      return planNewSection(machine, request)
    case 'skills':
      return planSkills(machine, request)
    case 'rename':
      return planRenameOfFile(machine, request)
    case 'switch':
      return planSwitchIn(machine, request)
    case 'unused':
      return planUnused(machine, request)
    case 'move':
      return planMoves(machine, request)
    case 'install':
      return planInstall(machine, request)
    case 'import':
      return planImport(machine, request)
  }
}
