// The job behind a project's “Changes in git”.
import { compareSides, type CheckRequest, type CountTokens, type Machine, type Task } from '../../core'
import type { ProjectChanges } from '../../shared/difference'
import { defaultBranch } from '../platform/git/commits'
import { gitAt, mountSides } from '../platform/git/sides'

export interface ChangesRequest extends CheckRequest {
  folder: string
  /** The repository's main branch, if not given. */
  base?: string
}

export function* projectChanges(
  machine: Machine,
  request: ChangesRequest,
  countTokens: CountTokens,
): Task<ProjectChanges> {
  const git = gitAt(machine, request.folder)
  const base = request.base ?? defaultBranch(git)
  const sides = mountSides(machine, git, { base })
  const difference = yield* compareSides(sides, request, countTokens)
  // A short password could be guessed from its fingerprint.
  const findings = difference.findings.map((finding) => ({ ...finding, fingerprint: undefined }))
  return { ...difference, findings, base, caveats: sides.caveats() }
}
