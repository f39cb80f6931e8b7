import type { Agent } from '../../core/agents/agent'
import { Failure } from '../../core/disk/disk'
import type { Files } from '../../core/disk/files'
import { chain, isWithin } from '../../core/disk/paths'
import { Audit } from '../../core/findings/audit'
import { findingsOf } from '../../core/findings/findings'
import type { Finding } from '../../core/findings/types'
import type { Pausable } from '../../core/pausable'
import type { CountTokens } from '../../core/preview/cost'
import type { Place } from '../../core/preview/place'
import { arrives, Coverage, identityOf } from '../../core/projects/coverage'
import { indexedFile } from '../../core/projects/project-index'
import { cellOf, guidanceIn } from '../../core/projects/summary'
import type { IndexedFile, ProjectIndex } from '../../core/projects/types'
import type { ProjectSummary } from '../../shared/projects'
import type { SkillRow } from '../../shared/skills'
import { rowsOf } from '../skills/rows'
import { hashOf } from './stamps'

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
  summary: ProjectSummary
  skills: SkillRow[]
  findings: Finding[]
  /** By real path and then by agent: in how many of its folders the agent gets that file. */
  readers: Map<string, Record<string, number>>
  /** The folders where some agent has used over half of a limit that files share. */
  tight: { folder: string; share: number }[]
}

/** Previews an indexed project for each agent. */
export function* inspect(
  key: string,
  top: Place,
  crawled: ProjectIndex,
  agents: readonly Agent[],
  countTokens: CountTokens,
): Pausable<Inspection> {
  const { files } = top
  const coverages = crawled.state === 'ready' ? agents.map((agent) => new Coverage(agent, top)) : []
  const index = { ...crawled, files: [...crawled.files, ...(yield* filesMet(files, coverages, crawled))] }
  const cells: ProjectSummary['cells'] = {}
  for (const coverage of coverages) cells[coverage.agent.id] = yield* cellOf(coverage, index, countTokens)

  const { state, problem, worktreeOf, branch } = index
  const skills = yield* rowsOf(top, index, coverages, key, countTokens)
  return {
    ...index,
    skills,
    findings: crawled.state === 'ready' ? yield* findingsOf(new Audit(top, index, coverages)) : [],
    ...(yield* reachOf(coverages, index)),
    files: index.files.map((file) => held(files, file)),
    summary: {
      state,
      problem,
      worktreeOf,
      branch,
      cells,
      guidance: guidanceIn(index).size,
      skills: skills.filter(({ kind }) => kind !== 'command').length,
    },
  }
}

/** An earlier inspection with the files as they are now, those that only an agent led to included. */
export function withFilesOf(earlier: Inspection, files: Files, indexed: readonly IndexedFile[] = []): Inspection {
  const all = [...earlier.files.filter(({ path }) => files.isPresent(path)), ...indexed]
  const byPath = new Map<string, IndexedFile>(all.map((file) => [file.path, file]))
  return { ...earlier, files: [...byPath.values()].map((file) => held(files, file)) }
}

function* reachOf(
  coverages: readonly Coverage[],
  { folders }: ProjectIndex,
): Pausable<Pick<Inspection, 'readers' | 'tight'>> {
  const readers: Inspection['readers'] = new Map()
  const tight: Inspection['tight'] = []
  for (const folder of folders) {
    const looks = coverages.map((coverage) => coverage.startedIn(folder))
    for (const look of looks) {
      const agent = look.agent.id
      for (const file of new Set(look.sources().filter(arrives).map(identityOf))) {
        const counts = readers.get(file) ?? {}
        counts[agent] = (counts[agent] ?? 0) + 1
        readers.set(file, counts)
      }
    }
    const share = Math.max(
      ...looks.flatMap(({ run }) => run.limits).map(({ path, used, max }) => (path ? 0 : used / max)),
    )
    if (share > 0.5) tight.push({ folder, share })
    yield
  }
  return { readers, tight }
}

/** Lists the folders on the way to each file, which puts a watch on them: a file made beside it then shows at once. */
export function listFoldersOf(files: Files, { path: top, files: indexed }: ProjectIndex): void {
  const { path } = files
  for (const file of indexed) {
    if (!file.isAside) for (const folder of chain(path, file.folder, path.dirname(file.path))) files.entries(folder)
  }
  files.entries(top)
}

/** Files that no name gives away, because a setting tells an agent to read them, and the agents' memory of it. */
function* filesMet(files: Files, coverages: readonly Coverage[], index: ProjectIndex): Pausable<IndexedFile[]> {
  const known = new Set(index.files.map(({ path }) => path))
  const met: IndexedFile[] = []
  for (const coverage of coverages) {
    for (const folder of index.folders) {
      for (const source of coverage.startedIn(folder).sources()) {
        const { path, realPath = path, role, scope } = source
        const isOwn = scope !== 'personal' && [path, realPath].every((at) => isWithin(files.path, index.path, at))
        if (!(isOwn || role === 'memory') || role === 'settings' || !arrives(source) || known.has(path)) continue
        known.add(path)
        met.push({ ...indexedFile(files, index.path, path, role), ...(isOwn ? {} : { folder: index.path }) })
      }
      yield
    }
  }
  return met
}

function held(files: Files, indexed: IndexedFile): HeldFile {
  const file = files.open(indexed.path)
  if (file instanceof Failure) return { ...indexed, stamp: file.code, text: undefined }
  const isSearchable = file.isUtf8 && file.bytes.length <= MAX_SEARCHED_BYTES
  return { ...indexed, stamp: hashOf(file), text: isSearchable ? file.text : undefined }
}
