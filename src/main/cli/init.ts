import { InputError, planInit, runTask } from '../../core'
import type { WriteOptions } from './apply'
import { forgetDisk, placeAt } from './context'
import { applyAndReport } from './history'
import { usersAgents } from './stored'

interface InitOptions extends WriteOptions {
  agent?: string[]
  workflow?: boolean
  action?: string
  skill?: boolean
}

export async function init(typed: string | undefined, options: InitOptions): Promise<void> {
  const { agent, workflow, action, skill } = options
  if (workflow && action === undefined)
    throw new InputError(
      'A workflow needs `--action OWNER/REPOSITORY@REF`: a copy of Foreword on GitHub that you trust. It has no public address.',
    )
  if (action !== undefined && !workflow) throw new InputError('`--action` goes with `--workflow`.')
  const request = { agents: agent ?? (await usersAgents()), overridesConfig: agent !== undefined, action, skill }
  await applyAndReport(options, () => {
    forgetDisk()
    return runTask(planInit(placeAt(typed), request))
  })
}
