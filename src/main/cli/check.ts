import path from 'node:path'
import { installedAgents } from '../../core/agents/installed'
import { selectAgents } from '../../core/agents/select'
import { CachedDisk } from '../../core/disk/cached-disk'
import { isWithin } from '../../core/disk/paths'
import { dismissalKey, findingId, readConfig } from '../../core/findings/config'
import { bySeverity, findingsOf } from '../../core/findings/findings'
import { impersonal } from '../../core/findings/impersonal'
import { auditOf, type Subject } from '../../core/findings/subject'
import { SEVERITIES, type Finding, type Severity } from '../../core/findings/types'
import { InputError } from '../../core/input-error'
import { finish } from '../../core/pausable'
import type { Machine } from '../../core/preview/place'
import { crawl } from '../../core/projects/crawl'
import { findRepositories } from '../../core/projects/find'
import type { Project } from '../../core/projects/types'
import { PERSONAL } from '../../shared/projects'
import { nodeDisk, quickListing } from '../engine/node-disk'
import { dismissalStore } from '../findings/dismissals'
import { settingsStore } from '../settings/settings-store'
import { dataFolder } from '../storage/data-folder'
import { printFindings, type Format } from './check-report'
import { machine, placeAt } from './context'
import { printNote } from './output'
import { registry } from './projects'

export interface CheckOptions {
  agent?: string[]
  fix?: string[]
  all?: boolean
  personal?: boolean
  failOn?: Severity | 'never'
  format?: Format
  json?: boolean
  yes?: boolean
}

/** One audit to make, and which of its findings count. */
export interface Job {
  key: string
  subject: Subject
  machine: () => Machine
  counts: (finding: Finding) => boolean
}

export async function check(typed: string[], options: CheckOptions): Promise<void> {
  const { failOn = 'error', json, format = 'text' } = options
  const fixed = options.fix?.map(findingId)
  let jobs = await jobsFor(typed, options)
  if (fixed) {
    const { fix } = await import('./check-fix')
    if (await fix(jobs, fixed, options.yes ?? false)) jobs = await jobsFor(typed, options)
  }

  const unique = new Map<string, Finding & { project: string }>()
  for (const job of jobs) {
    for (const finding of finish(findingsOf(auditOf(job.machine(), job.subject))).filter(job.counts)) {
      const key = `${dismissalKey(finding)} ${finding.group} ${finding.line}`
      if (!unique.has(key)) unique.set(key, { ...finding, project: job.subject.project?.path ?? machine.home })
    }
  }
  const findings = [...unique.values()].sort(bySeverity)
  printFindings(findings, json ? 'json' : format, [...new Set(jobs.flatMap(({ subject }) => subject.agents))])
  const worst = Math.min(...findings.map(({ severity }) => SEVERITIES.indexOf(severity)))
  if (failOn !== 'never' && worst <= SEVERITIES.indexOf(failOn)) process.exitCode = 1
}

async function jobsFor(typed: string[], { agent, all, personal = true }: CheckOptions): Promise<Job[]> {
  const registered = personal || all ? await registry.list() : []
  const dismissed = personal ? (await dismissalStore(dataFolder(), printNote).read()).projects : {}
  const chosen =
    personal && !agent
      ? ((await settingsStore(dataFolder(), printNote).read()).agents ?? Object.keys(installedAgents(machine)))
      : []
  const usual = selectAgents()
    .map(({ id }) => id)
    .filter((id) => chosen.length === 0 || chosen.includes(id))
  // One cache for all projects, so that the personal files are read once, but kept within bounds.
  const disk = new CachedDisk(nodeDisk, path)
  const fresh = (): Machine => (disk.trim(), { ...machine, disk })

  const jobs = targetsOf(typed, all ? registered : undefined).map(({ top, within }): Job => {
    const config = readConfig(placeAt(top).files, top)
    const exclude = [...config.exclude, ...((personal && registered.find((each) => each.path === top)?.exclude) || [])]
    const project = { path: top, crawl: finish(crawl(quickListing, path, { path: top, exclude })) }
    const isAsked = ({ path: at }: Finding): boolean =>
      isWithin(path, within, at) || !isWithin(path, top, at) || within === top
    return {
      key: top,
      subject: { project, agents: selectAgents(agent ?? config.agents ?? usual) },
      machine: personal ? fresh : () => impersonal(fresh(), top),
      counts: (finding) =>
        isAsked(finding) && !config.ignores(finding) && !dismissed[top]?.includes(dismissalKey(finding)),
    }
  })
  const agents = selectAgents().filter((each) => jobs.some(({ subject }) => subject.agents.includes(each)))
  const counts = (finding: Finding): boolean => !dismissed[PERSONAL]?.includes(dismissalKey(finding))
  return personal ? [{ key: PERSONAL, subject: { agents }, machine: fresh, counts }, ...jobs] : jobs
}

/** A folder inside a repository is audited with the rest of it, and a folder of repositories stands for them. */
function targetsOf(typed: string[], registered: readonly Project[] | undefined): { top: string; within: string }[] {
  if (registered?.length === 0) throw new InputError('There are no projects yet. Add one with `foreword add DIR`.')
  const present = (registered ?? [])
    .map((project) => project.path)
    .filter((top) => {
      const isThere = placeAt(machine.home).files.isFolder(top)
      if (!isThere) printNote(`${top} is not there, and is left out.`)
      return isThere
    })
  const given = (typed.length > 0 || registered ? typed : ['.']).flatMap((folder) => {
    const { realCwd, repository, files } = placeAt(folder)
    // A repository of dotfiles holds the whole home folder, and says nothing of the projects in it.
    if (repository && !isWithin(path, repository.top, machine.home))
      return [{ top: repository.top, within: typed.length > 0 ? realCwd : repository.top }]
    const hasGuidance = selectAgents().some(({ names }) =>
      names.files.some((name) => files.isPresent(path.join(realCwd, name))),
    )
    const inside = hasGuidance
      ? []
      : finish(findRepositories(quickListing, path, realCwd)).filter((top) => top !== realCwd)
    return (inside.length > 0 ? inside : [realCwd]).map((top) => ({ top, within: top }))
  })
  return [...present.map((top) => ({ top, within: top })), ...given]
}
