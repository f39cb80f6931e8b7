import { selectAgents } from '../agents/select'
import type { Task } from '../base/task'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { chain } from '../disk/paths'
import type { Machine, Place } from '../disk/place'
import { hashOf } from '../disk/stamps'
import type { Audit } from '../findings/audit'
import { findingsOf } from '../findings/findings'
import { auditOf, indexOf, openTarget, type AuditTarget, type Target } from '../findings/target'
import type { Finding } from '../findings/types'
import { arrives, identityOf } from '../preview/arrival'
import type { CountTokens } from '../preview/cost'
import { definitionsIn } from '../preview/definitions'
import type { Crawl } from '../projects/crawl'
import { withFilesMet } from '../projects/files-met'
import { indexedFile } from '../projects/project-index'
import { cellOf, guidanceIn } from '../projects/summary'
import type { Cell, IndexedFile, ProjectIndex, Summary } from '../projects/types'
import { Visitor } from '../projects/visitor'
import { bundledFiles } from '../skills/kept-files'
import { rowsOf, type SkillRow } from '../skills/rows'

const MAX_SEARCHED_BYTES = 1024 * 1024

interface HeldFile extends IndexedFile {
  /** Tells one state of the file from another. */
  stamp: string
  /** For searching. Absent if it cannot be read, is too large or is not UTF-8. */
  text?: string
}

/** All that is kept about a project, or about the personal files. */
export interface Inspection extends Omit<ProjectIndex, 'files'> {
  files: HeldFile[]
  summary: Summary
  /** Stands for the agents and exclusions that it was made for. The user may have chosen others since. */
  choices: string
  /** Its skills, commands and sub-agents. */
  skills: SkillRow[]
  /** What its plugins bring, and what settings point to. It can be searched, but is not among `files`. */
  otherFiles: HeldFile[]
  findings: Finding[]
  /** The entries that come with its skills. */
  bundled: string[]
  /** Absent for the personal files. */
  crawl?: Crawl
  /** By real path and then by agent: in how many of its folders the agent gets that file. */
  readers: Map<string, Record<string, number>>
  /** The folders where some agent has used over half of a limit that files share. */
  tight: { folder: string; share: number }[]
}

/** The files that their names give away. It makes no preview, and so is quick. */
export function* listProject(machine: Machine, project: Target['project']): Task<ProjectIndex> {
  const target = yield* openTarget(machine, { project, agents: [] })
  const { index } = yield* indexOf(machine, target)
  return index
}

/** Those, and the files that only an agent leads to: all that history should keep. */
export function* filesOf(machine: Machine, target: Target): Task<ProjectIndex> {
  return (yield* opened(machine, target)).index
}

interface Opened {
  target: AuditTarget
  audit: Audit
  /** The user's agents, which a project's config may have replaced in the audit. */
  visitors: Visitor[]
  index: ProjectIndex
}

function* opened(machine: Machine, request: Target): Task<Opened> {
  const target = yield* openTarget(machine, request)
  const audit = yield* auditOf(machine, target)
  const { top } = audit
  const { forOthers = [], ...audited } = audit.index
  const known = new Set(audited.files.map(({ path }) => path))
  const index = { ...audited, files: [...audited.files, ...forOthers.filter(({ path }) => !known.has(path))] }
  const visitors = (index.state === 'ready' ? selectAgents(request.agents) : []).map(
    (agent) => audit.visitors.find((each) => each.agent === agent) ?? new Visitor(agent, top),
  )
  const unaudited = visitors.filter((each) => !audit.visitors.includes(each))
  return { target, audit, visitors, index: yield* withFilesMet(top.files, index, unaudited) }
}

/** All that the dashboard shows of a project, or of the personal files. `key` is what its skills' rows call it. */
export function* inspect(
  machine: Machine,
  request: Target & { key: string },
  countTokens: CountTokens,
): Task<Inspection> {
  const { target, audit, visitors, index } = yield* opened(machine, request)
  const { top } = audit
  const { files } = top
  if (target.project) yield* listFoldersOf(files, index)
  const cells: Summary['cells'] = {}
  const findings = yield* findingsOf(audit)
  for (const visitor of visitors) {
    const misses = audit.visitors.includes(visitor) ? missesOf(findings, visitor.agent.id) : undefined
    cells[visitor.agent.id] = { ...(yield* cellOf(visitor, index, countTokens)), misses }
  }

  const heldFiles: HeldFile[] = []
  for (const file of index.files) {
    heldFiles.push(held(files, file))
    yield
  }

  const { state, worktreeOf, branch } = index
  const problem = [index.problem, target.configError].filter(Boolean).join(' ') || undefined
  const skills = yield* rowsOf(top, index, visitors, request.key, countTokens)
  return {
    ...index,
    choices: JSON.stringify([request.agents, request.project?.exclude]),
    skills,
    otherFiles: yield* otherFilesOf(top, index, skills, visitors, !target.project),
    bundled: yield* bundledFiles(files, index),
    findings,
    crawl: target.project?.crawl,
    ...(yield* readersAndLimits(visitors, index)),
    files: heldFiles,
    summary: {
      state,
      problem,
      worktreeOf,
      branch,
      cells,
      guidance: guidanceIn(index).size,
      skills: skills.filter(({ kind }) => kind === 'skill' || kind === 'entry').length,
    },
  }
}

function* otherFilesOf(
  { files, cwd }: Place,
  index: ProjectIndex,
  rows: readonly SkillRow[],
  visitors: readonly Visitor[],
  isPersonal: boolean,
): Task<HeldFile[]> {
  const others = visitors
    .map((visitor) => visitor.viewIn(cwd))
    .flatMap((view) => [
      ...definitionsIn(view).flatMap((each) => (each.kind === 'output-style' ? { ...each, path: each.file } : [])),
      ...view.sources().flatMap((each) => (each.role === 'settings' ? [] : { ...each, kind: each.role })),
    ])
    .filter(({ scope, plugin }) => plugin !== undefined && (scope === 'personal') === isPersonal)
  const indexed = new Set(index.files.map(identityOf))
  const all: HeldFile[] = []
  for (const { kind, path } of [...rows.filter(({ isEntry }) => !isEntry), ...others]) {
    if (path === undefined || kind === 'entry' || indexed.has(path)) continue
    all.push(held(files, indexedFile(files, cwd, path, kind)))
    yield
  }
  return all
}

/** An earlier inspection with the files as they are now, those that only an agent led to included. */
export function withFilesOf(earlier: Inspection, files: Files, indexed: readonly IndexedFile[] = []): Inspection {
  const all = [...earlier.files.filter(({ path }) => files.isPresent(path)), ...indexed]
  const byPath = new Map<string, IndexedFile>(all.map((file) => [file.path, file]))
  return { ...earlier, files: [...byPath.values()].map((file) => held(files, file)) }
}

function missesOf(findings: readonly Finding[], agent: string): Cell['misses'] {
  const own = findings.filter(({ agents }) => agents.includes(agent))
  if (own.some(({ id }) => id === 'nothing-arrives')) return 'all'
  const isMiss = ({ id, cause }: Finding): boolean =>
    id === 'never-arrives' || id === 'hidden-by' || (id === 'misplaced' && cause !== 'memory')
  return new Set(own.filter(isMiss).map(({ path }) => path)).size
}

function* readersAndLimits(
  visitors: readonly Visitor[],
  { folders }: ProjectIndex,
): Task<Pick<Inspection, 'readers' | 'tight'>> {
  const readers: Inspection['readers'] = new Map()
  const tight: Inspection['tight'] = []
  for (const folder of folders) {
    const visits = visitors.map((visitor) => visitor.startedIn(folder))
    for (const visit of visits) {
      const agent = visit.agent.id
      for (const file of new Set(visit.sources.filter(arrives).map(identityOf))) {
        const counts = readers.get(file) ?? {}
        counts[agent] = (counts[agent] ?? 0) + 1
        readers.set(file, counts)
      }
    }
    const share = Math.max(
      ...visits.flatMap(({ limits }) => limits).map(({ path, used, max }) => (path ? 0 : used / max)),
    )
    if (share > 0.5) tight.push({ folder, share })
    yield
  }
  return { readers, tight }
}

/** Lists the folders on the way to each file, which puts a watch on them: a file made beside it then shows at once. */
function* listFoldersOf(files: Files, { path: top, files: indexed }: ProjectIndex): Task<void> {
  const { path } = files
  for (const file of indexed) {
    if (!file.isAside) for (const folder of chain(path, file.folder, path.dirname(file.path))) files.entries(folder)
    yield
  }
  files.entries(top)
}

export function withStamp(files: Files, indexed: IndexedFile): Omit<HeldFile, 'text'> {
  const file = files.open(indexed.path)
  return { ...indexed, stamp: file instanceof Failure ? file.code : hashOf(file) }
}

function held(files: Files, indexed: IndexedFile): HeldFile {
  const file = files.open(indexed.path)
  const isSearchable = !(file instanceof Failure) && file.isUtf8 && file.bytes.length <= MAX_SEARCHED_BYTES
  return { ...withStamp(files, indexed), text: isSearchable ? file.text : undefined }
}
