import type { Guidance } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead } from '../../agent-kit/verdicts'
import { joinSent } from '../../text/text'
import { capped } from './reading'
import { distrust } from './trust'

const NAMES = ['SYSTEM.md', 'APPEND_SYSTEM.md']
export const SYSTEM_FILES = ['~/.nimlet', '.nimlet'].flatMap((folder) => NAMES.map((name) => `${folder}/${name}`))

export function systemFiles(run: Run): Guidance['system'] {
  const details = { role: 'system' } as const
  const personal = (name: string): string => run.inHome('.nimlet', name)
  function trustedInProject(name: string): string | undefined {
    const at = run.path.join(run.realCwd, '.nimlet', name)
    if (!run.files.isFile(at)) return void run.read(at, details)
    const reason = distrust(run)
    if (reason && at !== personal(name)) run.skip(at, notRead('needs trust', reason, 'untrusted'), details)
    return reason ? undefined : at
  }

  const own = personal('SYSTEM.md')
  const chosen = trustedInProject('SYSTEM.md') ?? own
  if (chosen !== own && run.files.isFile(own))
    run.hidden(own, chosen, 'A trusted project’s system prompt wins.', details)
  const replacement = capped(run, run.read(chosen, details))
  const additions = [personal('APPEND_SYSTEM.md'), trustedInProject('APPEND_SYSTEM.md')].filter(
    (at) => at !== undefined,
  )
  return {
    replacement: run.files.isFile(chosen) ? replacement : null,
    appended: joinSent(
      additions.map((at) => capped(run, run.read(at, details))),
      '\n',
    ),
  }
}

export function whyNotSystem({ path }: Run, at: string): Verdict | undefined {
  if (!NAMES.includes(path.basename(at)) || path.basename(path.dirname(at)) !== '.nimlet') return undefined
  return notRead('not in the working folder', 'nimlet looks for `.nimlet` only in the folder where it starts.')
}
