import { folderGovernedBy } from '../agents/names'
import { selectAgents } from '../agents/select'
import { groupBy } from '../base/group-by'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { CachedDisk } from '../disk/cached-disk'
import { Files } from '../disk/files'
import { isWithin } from '../disk/paths'
import { pathOf, Place, type Machine } from '../disk/place'
import { withSharedScans } from '../disk/shared-scans'
import type { Audit } from '../findings/audit'
import { concerning } from '../findings/concerning'
import { dismissalKey } from '../findings/config'
import { findingsOf } from '../findings/findings'
import { impersonal } from '../findings/impersonal'
import { auditOf, openTarget, type AuditTarget, type Target } from '../findings/target'
import type { Finding, FindingId, FixKind } from '../findings/types'
import { isPromising } from '../fixes/is-promising'
import { provenFixes, type Proof } from '../fixes/prove'
import { AgentView } from '../preview/agent-view'
import { reaches } from '../preview/arrival'
import { findRepositories } from '../projects/find'

const PROJECT_MEANS: readonly FixKind[] = ['files', 'project-setting']
const MAX_TRIED_IN_GROUP = 6

export interface CheckRequest extends Target {
  /** Folders of the project. If given, only the findings that bear on one of them count. */
  within?: readonly string[]
  /** Files, which may have been deleted. If given, only the findings that concern one, or bear on `within`, count. */
  files?: readonly string[]
  /** Leaves out all that differs from one person's machine to the next. */
  isImpersonal?: boolean
  /** The keys of the findings that the user has dismissed. */
  dismissed?: readonly string[]
  /** Asks for `fixable`. */
  triesFixes?: boolean
  /** For the personal files: projects whose settings may make an agent read one that it otherwise would not. */
  usedIn?: readonly string[]
}

export interface CheckResult {
  /** The ids of those that it was checked for. */
  agents: string[]
  findings: Finding[]
  /** The groups for which `fixChecked` has something to write. */
  fixable?: string[]
}

/** The findings of one project, or of the personal files. Throws if the project's config cannot be used. */
export function* check(real: Machine, request: CheckRequest): Task<CheckResult> {
  const { machine, target, counts } = yield* openCheck(real, request)
  const audit = yield* auditOf(machine, target)
  const findings = (yield* findingsOf(audit)).filter(counts).filter(isNamedBy(request, audit))
  const fixable = request.triesFixes ? yield* fixableGroups(audit, findings) : undefined
  return { agents: target.agents.map(({ id }) => id), findings, fixable }
}

function* fixableGroups(audit: Audit, findings: readonly Finding[]): Task<string[]> {
  const fixable: string[] = []
  for (const [group, members] of groupBy(findings, (finding) => finding.group)) {
    const offers = members.flatMap((finding) =>
      finding.fixes.filter(({ means }) => PROJECT_MEANS.includes(means)).map(({ means }) => ({ finding, means })),
    )
    for (const { finding, means } of offers.slice(0, MAX_TRIED_IN_GROUP)) {
      if (!(yield* isPromising(audit, finding, means))) continue
      fixable.push(group)
      break
    }
  }
  return fixable
}

/** The project's own fixes for the findings of these ids that `check` gives, each proved. */
export function* fixChecked(
  real: Machine,
  request: CheckRequest,
  ids: readonly FindingId[],
  encoding?: string,
): Task<Proof> {
  const { machine, target, counts } = yield* openCheck(real, request)
  const audit = request.files && (yield* auditOf(machine, target))
  if (audit) yield* audit.gather()
  const isNamed = audit ? isNamedBy(request, audit) : () => true
  const isWanted = (finding: Finding): boolean => ids.includes(finding.id) && counts(finding) && isNamed(finding)
  return yield* provenFixes(machine, target, isWanted, PROJECT_MEANS, encoding)
}

/** The projects to check for a folder: the repository that holds it, or else those that it holds, or else itself. */
export function* projectsAt({
  machine,
  path,
  realCwd,
  repository,
  files,
}: Place): Task<{ top: string; within: string }[]> {
  // A repository of dotfiles holds the whole home folder, and says nothing of the projects in it.
  if (repository && !isWithin(path, repository.top, machine.home)) return [{ top: repository.top, within: realCwd }]
  const names = selectAgents().flatMap((agent) => agent.names.files)
  const hasGuidance = names.some((name) => files.isPresent(path.join(realCwd, name)))
  const found = hasGuidance ? [] : yield* findRepositories(machine.disk, path, realCwd)
  const inside = found.filter((top) => top !== realCwd)
  return (inside.length > 0 ? inside : [realCwd]).map((top) => ({ top, within: top }))
}

interface OpenCheck {
  machine: Machine
  target: AuditTarget
  counts: (finding: Finding) => boolean
}

export function* openCheck(real: Machine, request: CheckRequest): Task<OpenCheck> {
  const { project, within, isImpersonal } = request
  const path = pathOf(real)
  const sharing = { ...real, disk: new CachedDisk(withSharedScans(real.disk, path), path) }
  const machine = project && isImpersonal ? impersonal(sharing, project.path) : sharing
  const target = yield* openTarget(machine, request)
  if (target.configError) throw new InputError(target.configError)
  const files = new Files(machine.disk, path)
  const dismissed = new Set(request.dismissed)
  const counts = (finding: Finding): boolean =>
    (!project ||
      !within ||
      !!request.files ||
      within.some((folder) => bearsOn(files, project.path, folder, finding))) &&
    !(isImpersonal && restsOnHome(finding)) &&
    !(finding.id === 'misplaced' && request.usedIn?.some((top) => isReadIn(new Place(machine, top), finding))) &&
    !dismissed.has(dismissalKey(finding))
  return { machine, target, counts }
}

/** For a request with files, whose findings can only be told from a gathered audit. */
export function isNamedBy({ files, within = [] }: CheckRequest, audit: Audit): (finding: Finding) => boolean {
  if (!files) return () => true
  const concerns = concerning(audit, files)
  return (finding) =>
    within.some((folder) => bearsOn(audit.top.files, audit.top.cwd, folder, finding)) || concerns(finding)
}

function isReadIn(place: Place, { path, agents }: Finding): boolean {
  return selectAgents(agents).some((agent) => {
    const source = new AgentView(agent, place).sourceAt(path)
    return source !== undefined && reaches(source)
  })
}

/** Its file lies in the folder, or speaks for a folder above. */
function bearsOn(files: Files, top: string, folder: string, { path: at }: Finding): boolean {
  const { path } = files
  if (isWithin(path, folder, at) || !isWithin(path, top, at)) return true
  return isWithin(path, folderGovernedBy(files, top, at), folder)
}

/** Each person installs a project's plugins in their own home folder. */
const restsOnHome = ({ id, text }: Finding): boolean =>
  id === 'plugin-not-loaded' || (id === 'broken-import' && !!text?.startsWith('@~/'))
