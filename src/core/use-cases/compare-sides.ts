// A project before and after a change that is made already, such as a pull request.
import { selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import { withProgress, type Task } from '../base/task'
import { ABSENT } from '../disk/contents'
import { ancestors } from '../disk/paths'
import { pathOf, withWrites, type Machine, type Place } from '../disk/place'
import type { Audit } from '../findings/audit'
import { CONFIG_NAME } from '../findings/config'
import { findingsOf } from '../findings/findings'
import { auditOf } from '../findings/target'
import type { Finding } from '../findings/types'
import type { CountTokens } from '../preview/cost'
import type { ProjectIndex } from '../projects/types'
import { changedFindings } from '../revisions/changed-findings'
import { renamesAmong } from '../revisions/renames'
import { rowsFor, type FolderPair } from '../revisions/rows'
import type { ChangedFinding, Difference, DifferenceRow } from '../revisions/types'
import { isNamedBy, openCheck, type CheckRequest, type CheckResult } from './check'

export interface BeforeAndAfter {
  before: Machine
  after: Machine
}

/** What each agent gains and loses in each folder, and the findings that come and go. */
export function* compareSides(
  sides: BeforeAndAfter,
  request: CheckRequest,
  countTokens: CountTokens,
): Task<Difference> {
  const { before, after, renames, findings } = yield* checkBoth(sides, request, countTokens)
  const pairs = folderPairs(before, after, renames)
  const rows: DifferenceRow[] = []
  for (const [done, agent] of selectAgents(after.agents).entries()) {
    const progress = { what: 'Working out what each agent gets', done, total: after.agents.length }
    rows.push(...(yield* withProgress(progress, rowsFor(agent, pairs, renames, countTokens))))
  }
  return { project: after.top.cwd, agents: after.agents, rows, findings }
}

/** As `check` of the later side, with only the findings that are new or worse. */
export function* checkChange(
  sides: BeforeAndAfter,
  request: CheckRequest,
  countTokens: CountTokens,
): Task<CheckResult> {
  const { after, findings } = yield* checkBoth(sides, request, countTokens)
  return { agents: after.agents, findings: findings.filter(({ change }) => change !== 'gone') }
}

interface Side {
  audit: Audit
  top: Place
  index: ProjectIndex
  agents: string[]
  findings: Finding[]
  counts: (finding: Finding) => boolean
}

function* checkBoth(
  sides: BeforeAndAfter,
  request: CheckRequest,
  countTokens: CountTokens,
): Task<{ before: Side; after: Side; renames: Map<string, string>; findings: ChangedFinding[] }> {
  const after = yield* checkSide({ ...sides.after, countTokens }, request)
  const before = yield* checkEarlier(
    { ...sides.before, countTokens },
    { ...request, agents: after.agents, overridesConfig: true },
  )
  const paths = [before, after].flatMap(({ index, findings }) => [...index.files, ...findings].map(({ path }) => path))
  const renames = yield* renamesAmong(before.top.files, after.top.files, new Set(paths))
  const findings = changedFindings(before.findings, after.findings, renames)
  return { before, after, renames, findings: findings.filter(after.counts).filter(isNamedBy(request, after.audit)) }
}

function* checkSide(real: Machine, request: CheckRequest): Task<Side> {
  const { machine, target, counts } = yield* openCheck(real, request)
  const audit = yield* auditOf(machine, target)
  const { top, index } = audit
  return { audit, top, index, agents: target.agents.map(({ id }) => id), findings: yield* findingsOf(audit), counts }
}

/** A config that could not be used must not stop the change that mends it. */
function* checkEarlier(machine: Machine, request: CheckRequest): Task<Side> {
  const config = pathOf(machine).join(request.project?.path ?? '', CONFIG_NAME)
  try {
    return yield* checkSide(machine, request)
  } catch (error) {
    if (!(error instanceof InputError && error.message.startsWith(config))) throw error
    return yield* checkSide(withWrites(machine, [{ path: config, after: ABSENT }]), request)
  }
}

function folderPairs(before: Side, after: Side, renames: ReadonlyMap<string, string>): FolderPair[] {
  const folderOf = new Map([...before.index.files, ...after.index.files].map(({ path, folder }) => [path, folder]))
  const formerNames = new Map<string, string>()
  for (const [old, now] of renames) {
    const [from, to] = [folderOf.get(old), folderOf.get(now)]
    if (from && to && !after.top.files.isFolder(from) && !before.top.files.isFolder(to)) formerNames.set(to, from)
  }
  const renamed = new Set(formerNames.values())
  const nearest = ({ top }: Side, folder: string): Place =>
    top.at(ancestors(top.path, folder).find((each) => top.files.isFolder(each)) ?? top.cwd)
  return [...new Set([after.top.cwd, ...before.index.folders, ...after.index.folders])]
    .filter((folder) => !renamed.has(folder))
    .sort()
    .map((folder) => ({
      folder,
      before: nearest(before, formerNames.get(folder) ?? folder),
      after: nearest(after, folder),
    }))
}
