// The one place where a project's config, its crawl and its agents are put together into an audit.
import type { PlatformPath } from 'node:path'
import type { Agent } from '../agent-kit/agent'
import { forOthersTest } from '../agents/names'
import { selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { CachedDisk } from '../disk/cached-disk'
import type { Write } from '../disk/contents'
import { Files } from '../disk/files'
import { isWithin, slashRelative } from '../disk/paths'
import { pathOf, Place, withWrites, type Machine } from '../disk/place'
import { crawl, wouldFind, type Crawl } from '../projects/crawl'
import { withFilesMet } from '../projects/files-met'
import { indexPersonal, nowhere } from '../projects/personal'
import { indexingProject } from '../projects/project-index'
import type { ProjectIndex } from '../projects/types'
import { Visitor } from '../projects/visitor'
import { Audit } from './audit'
import { NO_CONFIG, readConfig, type CheckConfig } from './config'
import { findingsOf } from './findings'
import type { Finding } from './types'

/** What is looked at, and for whom. */
export interface Target {
  /** Absent for the personal files. */
  project?: {
    path: string
    /** Folders that the user has excluded. Those of the project's config are added. */
    exclude?: readonly string[]
    /** An earlier crawl, which is used again if the same folders are excluded. */
    crawl?: Crawl
  }
  /** The ids of the user's agents. A project's config may name others to audit it for. */
  agents: readonly string[]
  /** The agents were asked for by name, and so hold whatever the config says. */
  overridesConfig?: boolean
}

/** A target whose config has been read, and whose folders have been crawled. */
export interface AuditTarget {
  project?: { path: string; crawl: Crawl }
  agents: readonly Agent[]
  config: CheckConfig
  /** Why the project's config is not used, if it cannot be. */
  configError?: string
  /** How many of each agent's views to keep, for work that will want them again after the audit. */
  keptViews?: number
}

export function* openTarget(machine: Machine, { project, agents, overridesConfig }: Target): Task<AuditTarget> {
  if (!project) return { agents: selectAgents(agents), config: NO_CONFIG }
  const { path, crawl: earlier } = project
  const { config, configError } = configOf(new Files(machine.disk, pathOf(machine)), path)
  const exclude = [...config.exclude, ...(project.exclude ?? [])]
  const isReusable = earlier?.exclude.join('\0') === exclude.join('\0')
  return {
    project: { path, crawl: isReusable ? earlier : yield* crawl(machine.disk, pathOf(machine), { path, exclude }) },
    agents: selectAgents(overridesConfig ? agents : (config.agents ?? agents)),
    config,
    configError,
  }
}

function configOf(files: Files, top: string): Pick<AuditTarget, 'config' | 'configError'> {
  try {
    return { config: readConfig(files, top) }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return { config: NO_CONFIG, configError: error.message }
  }
}

/** The files that their names give away, and the place where an agent starts at the top. */
export function* indexOf(
  machine: Machine,
  { project }: AuditTarget,
  isForOthers?: (slashed: string) => boolean,
): Task<{ top: Place; index: ProjectIndex }> {
  const top = project ? new Place(machine, project.path) : nowhere(machine)
  return {
    top,
    index: project ? yield* indexingProject(top.files, project.path, project.crawl, isForOthers) : indexPersonal(top),
  }
}

/** An audit of the target as it is, or as it would be after the writes. */
export function* auditOf(machine: Machine, target: AuditTarget, writes: readonly Write[] = []): Task<Audit> {
  const isForOthers = forOthersTest(target.agents)
  const { top, index } =
    writes.length > 0
      ? yield* indexOf(
          cached(withWrites(machine, writes)),
          withCandidates(pathOf(machine), target, writes),
          isForOthers,
        )
      : yield* indexOf(machine, target, isForOthers)
  const agents = index.state === 'ready' ? target.agents.map((agent) => new Visitor(agent, top, target.keptViews)) : []
  return new Audit(top, yield* withFilesMet(top.files, index, agents), agents, target.config)
}

/** The findings that the project's config does not ignore. */
export function* findingsOfTarget(
  machine: Machine,
  target: AuditTarget,
  writes: readonly Write[] = [],
): Task<Finding[]> {
  return yield* findingsOf(yield* auditOf(machine, target, writes))
}

/** An overlay works out each search afresh, and an agent may ask for the same one in every folder. */
const cached = (machine: Machine): Machine => ({ ...machine, disk: new CachedDisk(machine.disk, pathOf(machine)) })

/** Adds the written paths to the crawl, which is far quicker than crawling the overlay. */
function withCandidates(path: PlatformPath, target: AuditTarget, writes: readonly Write[]): AuditTarget {
  const { project } = target
  if (!project) return target
  const written = writes
    .filter((write) => isWithin(path, project.path, write.path))
    .map((write) => slashRelative(path, project.path, write.path))
    .filter((name) => wouldFind(project.crawl, name))
  const candidates = [...new Set([...project.crawl.candidates, ...written])].sort()
  return { ...target, project: { ...project, crawl: { ...project.crawl, candidates } } }
}
