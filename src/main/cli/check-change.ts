// `check --base` and `check --staged`: only what a change brings.
import { checkChange, runTask, type CheckRequest, type CheckResult } from '../../core'
import { gitAt, mountSides } from '../platform/git/sides'
import { tokenCounter } from '../platform/tokens'
import { machine, trimCache } from './context'
import { printNote } from './output'

export interface ChangeOptions {
  base?: string
  staged?: boolean
}

export async function checkChanges(
  requests: readonly CheckRequest[],
  { base = 'HEAD', staged }: ChangeOptions,
): Promise<CheckResult[]> {
  const countTokens = await tokenCounter()
  return requests.map((request) => {
    trimCache()
    const git = gitAt(machine, request.project?.path ?? machine.home, process.cwd())
    const sides = mountSides(machine, git, { base, staged })
    const result = runTask(checkChange(sides, request, countTokens))
    if (result.loosening) printNote(result.loosening)
    sides.caveats().forEach(printNote)
    return result
  })
}
