import { dismissalKey, findingId } from '../../core/findings/config'
import { bySeverity, findingsOf } from '../../core/findings/findings'
import { auditOf } from '../../core/findings/subject'
import { SEVERITIES, type Severity } from '../../core/findings/types'
import { finish } from '../../core/pausable'
import { jobsFor, type JobOptions } from './check-jobs'
import { printFindings, type Format, type Row } from './check-report'
import { machine } from './context'

export interface CheckOptions extends JobOptions {
  fix?: string[]
  failOn?: Severity | 'never'
  format?: Format
  json?: boolean
  yes?: boolean
}

export async function check(typed: string[], options: CheckOptions): Promise<void> {
  const { failOn = 'error', json, format = 'text' } = options
  const fixed = options.fix?.map(findingId)
  let jobs = await jobsFor(typed, options)
  if (fixed) {
    const { fix } = await import('./check-fix')
    if (await fix(jobs, fixed, options.yes ?? false)) jobs = await jobsFor(typed, options)
  }

  // A file above several projects is met in each of them.
  const unique = new Map<string, Row>()
  for (const job of jobs) {
    for (const finding of finish(findingsOf(auditOf(job.machine(), job.subject))).filter(job.counts)) {
      const key = `${dismissalKey(finding)} ${finding.group} ${finding.line}`
      if (!unique.has(key)) unique.set(key, { ...finding, project: job.subject.project?.path ?? machine.home })
    }
  }
  const findings = [...unique.values()].sort(bySeverity)
  printFindings(findings, json ? 'json' : format, [...new Set(jobs.flatMap(({ subject }) => subject.agents))])
  const failing = failOn === 'never' ? [] : SEVERITIES.slice(0, SEVERITIES.indexOf(failOn) + 1)
  if (findings.some(({ severity }) => failing.includes(severity))) process.exitCode = 1
}
