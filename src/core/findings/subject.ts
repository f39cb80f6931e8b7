import type { Agent } from '../agents/agent'
import type { Write } from '../changes/change'
import { isWithin, slashRelative } from '../disk/paths'
import { Place, withWrites, type Machine } from '../preview/place'
import { Coverage } from '../projects/coverage'
import type { Crawl } from '../projects/crawl'
import { indexPersonal, nowhere } from '../projects/personal'
import { indexProject } from '../projects/project-index'
import { Audit } from './audit'

/** What is audited: a project with its crawl, or with neither, the personal files. */
export interface Subject {
  project?: { path: string; crawl: Crawl }
  agents: readonly Agent[]
}

/** An audit of the subject as it is, or as it would be after the writes. */
export function auditOf(real: Machine, { project, agents }: Subject, writes: readonly Write[] = []): Audit {
  const machine = writes.length > 0 ? withWrites(real, writes) : real
  const top = project ? new Place(machine, project.path) : nowhere(machine)
  const coverages = agents.map((agent) => new Coverage(agent, top))
  if (!project) return new Audit(top, indexPersonal(top), coverages)
  const written = writes
    .filter(({ path }) => isWithin(top.path, project.path, path))
    .map(({ path }) => slashRelative(top.path, project.path, path))
  const candidates = [...new Set([...project.crawl.candidates, ...written])].sort()
  return new Audit(top, indexProject(top.files, project.path, { ...project.crawl, candidates }), coverages)
}
