// A project before and after a change that is made already, such as a pull request.
import { selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import { withProgress, type Task } from '../base/task'
import { ABSENT } from '../disk/contents'
import { ancestors, isWithin } from '../disk/paths'
import { pathOf, withWrites, type Machine } from '../disk/place'
import type { Audit } from '../findings/audit'
import { CONFIG_NAME } from '../findings/config'
import { findingsOf } from '../findings/findings'
import { auditOf } from '../findings/target'
import type { Finding } from '../findings/types'
import type { CountTokens } from '../preview/cost'
import { Visitor } from '../projects/visitor'
import { changedFindings, type Former } from '../revisions/changed-findings'
import { lineMap } from '../revisions/line-map'
import { loosening } from '../revisions/loosened-config'
import { renamesAmong } from '../revisions/renames'
import { rowsFor, type FolderPair } from '../revisions/rows'
import type { ChangedFinding, Difference, DifferenceRow } from '../revisions/types'
import { isNamedBy, openCheck, type CheckRequest, type CheckResult } from './check'

// Enough for most projects to need no view twice.
const KEPT_VIEWS = 64

export interface BeforeAndAfter {
  before: Machine
  after: Machine
}

export interface CompareRequest extends CheckRequest {
  /** Only the rows are wanted. */
  skipsFindings?: boolean
}

/** What each agent gains and loses in each folder, and the findings that come and go. */
export function* compareSides(
  sides: BeforeAndAfter,
  request: CompareRequest,
  countTokens: CountTokens,
): Task<Difference> {
  const both = yield* auditBoth(sides, request, countTokens)
  const { before, after, agents, renames } = both
  const findings = request.skipsFindings ? [] : yield* findingsBetween(both, request)
  const pairs = folderPairs(both)
  const rows: DifferenceRow[] = []
  for (const [done, agent] of selectAgents(agents).entries()) {
    const visitorOf = ({ visitors, top }: Audit): Visitor =>
      visitors.find((each) => each.agent === agent) ?? new Visitor(agent, top)
    const own = rowsFor({ before: visitorOf(before), after: visitorOf(after) }, pairs, renames, countTokens)
    rows.push(...(yield* withProgress({ what: 'Working out what each agent gets', done, total: agents.length }, own)))
  }
  return { project: after.top.cwd, agents, rows, findings, loosening: both.loosening }
}

/** As `check` of the later side, with only the findings that are new or worse. */
export function* checkChange(
  sides: BeforeAndAfter,
  request: CheckRequest,
  countTokens: CountTokens,
): Task<CheckResult & Pick<Difference, 'loosening'>> {
  const both = yield* auditBoth(sides, request, countTokens)
  const findings = yield* findingsBetween(both, request)
  return {
    agents: both.agents,
    findings: findings.filter(({ change }) => change !== 'gone'),
    loosening: both.loosening,
  }
}

interface Side {
  audit: Audit
  agents: string[]
  counts: (finding: Finding) => boolean
}

/** The agents, and which findings count, are those of the later side. */
interface Audits extends Omit<Side, 'audit'> {
  before: Audit
  after: Audit
  renames: Map<string, string>
  loosening?: string
}

function* auditBoth(sides: BeforeAndAfter, request: CheckRequest, countTokens: CountTokens): Task<Audits> {
  const { audit: after, agents, counts } = yield* auditSide({ ...sides.after, countTokens }, request)
  const earlier = { ...request, agents, overridesConfig: true }
  const { audit: before } = yield* auditEarlier({ ...sides.before, countTokens }, earlier)
  const paths = [before, after].flatMap(({ index: { files, forOthers = [], strays = [], settings, brokenLinks } }) => [
    ...[...files, ...forOthers].map(({ path }) => path),
    ...[strays, settings, brokenLinks].flat(),
  ])
  const renames = yield* renamesAmong(before.top.files, after.top.files, new Set(paths))
  const checked = request.overridesConfig ? [] : selectAgents(before.config.agents ?? request.agents)
  const dropped = checked.flatMap(({ id }) => (agents.includes(id) ? [] : id))
  return { before, after, agents, counts, renames, loosening: loosening(before.config, after.config, dropped) }
}

function* auditSide(real: Machine, request: CheckRequest): Task<Side> {
  const { machine, target, counts } = yield* openCheck(real, request)
  const audit = yield* auditOf(machine, { ...target, keptViews: KEPT_VIEWS })
  return { audit, agents: target.agents.map(({ id }) => id), counts }
}

/** A config that could not be used must not stop the change that mends it. */
function* auditEarlier(machine: Machine, request: CheckRequest): Task<Side> {
  const config = pathOf(machine).join(request.project?.path ?? '', CONFIG_NAME)
  try {
    return yield* auditSide(machine, request)
  } catch (error) {
    if (!(error instanceof InputError && error.message.startsWith(config))) throw error
    return yield* auditSide(withWrites(machine, [{ path: config, after: ABSENT }]), request)
  }
}

function* findingsBetween(both: Audits, request: CheckRequest): Task<ChangedFinding[]> {
  const { before, after, renames, counts } = both
  const { path, cwd } = after.top
  const formerNames = new Map(folderPairs(both).map((pair) => [pair.folder, pair.before]))
  const audited = new Set(before.index.folders)
  const former: Former = {
    folder: (folder) => ancestors(path, formerNames.get(folder) ?? folder).find((each) => audited.has(each)) ?? cwd,
    line(was, now, line) {
      const [old, file] = [before.open(was), after.open(now)]
      return old && file && lineMap(old, file).back.subarray(line).find(Boolean)
    },
  }
  const changed = changedFindings(yield* findingsOf(before), yield* findingsOf(after), renames, former)
  // What is no longer looked for has not gone.
  const isSilenced = (finding: ChangedFinding): boolean =>
    finding.change === 'gone' &&
    (after.config.ignores(finding) ||
      after.config.exclude.some((folder) => isWithin(path, path.join(cwd, folder), finding.path)))
  return changed.filter((each) => counts(each) && !isSilenced(each)).filter(isNamedBy(request, after))
}

function folderPairs({ before, after, renames }: Audits): FolderPair[] {
  const folderOf = new Map([...before.index.files, ...after.index.files].map(({ path, folder }) => [path, folder]))
  const formerNames = new Map<string, string>()
  for (const [old, now] of renames) {
    const [from, to] = [folderOf.get(old), folderOf.get(now)]
    if (from && to && !after.top.files.isFolder(from) && !before.top.files.isFolder(to)) formerNames.set(to, from)
  }
  const renamed = new Set(formerNames.values())
  const { path } = after.top
  // What lies in a renamed folder has moved with it.
  function formerName(folder: string): string {
    const moved = ancestors(path, folder).find((each) => formerNames.has(each))
    return moved ? path.join(formerNames.get(moved) ?? moved, path.relative(moved, folder)) : folder
  }
  const nearest = ({ top }: Audit, folder: string): string =>
    ancestors(top.path, folder).find((each) => top.files.isFolder(each)) ?? top.cwd
  return [...new Set([after.top.cwd, ...before.index.folders, ...after.index.folders])]
    .filter((folder) => !renamed.has(folder))
    .sort()
    .map((folder) => ({
      folder,
      before: nearest(before, formerName(folder)),
      after: nearest(after, folder),
    }))
}
