import type { Task } from '../base/task'
import type { KnownProject } from '../changes/surroundings'
import type { Machine } from '../disk/place'
import { openTarget } from '../findings/target'
import type { Crawl } from '../projects/crawl'

/** A project's crawl as it is now, to hold against an earlier one. */
export function* crawlAgain(machine: Machine, project: KnownProject): Task<Crawl | undefined> {
  return (yield* openTarget(machine, { project: { ...project, crawl: undefined }, agents: [] })).project?.crawl
}
