import {
  bySeverity,
  dismissalKey,
  findingId,
  groupBy,
  InputError,
  list,
  selectAgents,
  SEVERITIES,
  type CheckRequest,
  type CheckResult,
  type Finding,
  type Severity,
} from '../../core'
import { loadCounterFor } from './budgets'
import type { ChangeOptions } from './check-change'
import { foldersAndFiles } from './check-files'
import { printFindings, shown, type Format, type Row } from './check-report'
import { personalRequest, projectRequests, type RequestOptions } from './check-requests'
import { checkEach } from './check-threads'
import { forgetDisk, machine } from './context'
import { printNote } from './output'
import { uncheckedAgents } from './stored'

// In further projects, a fix is named if it is on offer.
const MAX_TRIED = 5

export interface CheckOptions extends RequestOptions, ChangeOptions {
  fix?: string[]
  encoding?: string
  failOn?: Severity | 'never'
  format?: Format
  json?: boolean
  yes?: boolean
  dryRun?: boolean
}

export async function checkCommand(typed: string[], options: CheckOptions): Promise<void> {
  const { failOn = 'error', json, format = 'text', personal = true } = options
  const fixed = options.fix?.map(findingId)
  if (options.encoding !== undefined && !fixed?.includes('encoding'))
    throw new InputError('`--encoding` goes with `--fix encoding`.')
  const named = foldersAndFiles(typed)
  const requests = await projectRequests(named, options)
  const isOfChange = options.base !== undefined || options.staged === true
  if (!isOfChange) await loadCounterFor(requests)
  const usedIn = requests.flatMap(({ project }) => project?.path ?? [])
  const mayMovePersonal = personal && options.yes && fixed?.includes('misplaced')
  if (fixed) {
    const { fix } = await import('./check-fix')
    const wanted = [...new Set(requests.flatMap((request) => request.agents))]
    const own = mayMovePersonal ? [{ ...(await personalRequest(wanted, options, named)), usedIn }] : []
    await fix([...requests, ...own], fixed, { ...options, json: json || format !== 'text' })
    forgetDisk()
  }

  const isText = !json && format === 'text'
  const results = await checked(
    requests.map((each, position) => ({ ...each, triesFixes: isText && position < MAX_TRIED })),
    isOfChange ? await (await import('./check-change')).checkChanges(requests, options) : undefined,
  )
  const agents = [...new Set(results.flatMap((result) => result.agents))]
  // No change to a repository touches the personal files.
  if (personal && !isOfChange) {
    results.unshift(...(await checked([{ ...(await personalRequest(agents, options, named)), usedIn }])))
    const tried = mayMovePersonal ? 'misplaced' : undefined
    results[0]?.rows.filter(({ id }) => fixed?.includes(id) && id !== tried).forEach(notePersonalLeft)
  }

  // A file above several projects is met in each of them.
  const rows = results.flatMap((result) => result.rows)
  const alike = groupBy(rows, (row) => `${dismissalKey(row)} ${row.group} ${row.line}`)
  const findings = [...alike.values()].map(([first]) => first).sort(bySeverity)
  printFindings(findings, json ? 'json' : format, selectAgents(results.flatMap((result) => result.agents)), isOfChange)
  if (isText && personal && !options.agent) await noteUnchecked(results)
  const failing = failOn === 'never' ? [] : SEVERITIES.slice(0, SEVERITIES.indexOf(failOn) + 1)
  if (findings.some(({ severity }) => failing.includes(severity))) process.exitCode = 1
}

async function noteUnchecked(results: readonly { agents: string[] }[]): Promise<void> {
  const left = (await uncheckedAgents()).filter((id) => !results.some(({ agents }) => agents.includes(id)))
  if (left.length === 0) return
  const names = list(selectAgents(left).map(({ name }) => name))
  printNote(`Not checked, though installed: ${names}. Use \`--agent ${left.join(',')}\`, or choose agents in the app.`)
}

function notePersonalLeft({ id, path, fixFlags }: Row): void {
  const way = fixFlags ? `Use \`${fixFlags}\`.` : 'Change it in the app, or by hand.'
  printNote(`Not fixed: ${id} in ${shown(path)}. It is a personal file. ${way}`)
}

async function checked(
  requests: readonly CheckRequest[],
  known?: CheckResult[],
): Promise<{ agents: string[]; rows: Row[] }[]> {
  return (known ?? (await checkEach(requests))).map(({ agents, findings, fixable }, position) => {
    const project = requests[position]?.project?.path
    function fixFlags({ id, group, fixes }: Finding): string | undefined {
      if (!fixes.some(({ means }) => means !== 'personal-setting')) return undefined
      if (project === undefined) return id === 'misplaced' ? '--fix misplaced --yes' : undefined
      return (fixable?.includes(group) ?? true) ? `--fix ${id}` : undefined
    }
    const rows = findings.map((each) => ({ ...each, project: project ?? machine.home, fixFlags: fixFlags(each) }))
    return { agents, rows }
  })
}
