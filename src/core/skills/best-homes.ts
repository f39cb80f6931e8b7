import type { Agent } from '../agent-kit/agent'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { ABSENT, type Write } from '../disk/contents'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { entryAt } from '../disk/links'
import type { Place } from '../disk/place'
import { AgentView } from '../preview/agent-view'
import { skillFolders } from './availability'
import { isUsable } from './standings'

/**
 * For each skill's folder, where in a project or among the personal folders a copy reaches the most of these agents. All
 * the skills are tried in a folder at once, since an agent reads every skill for each try.
 */
export function* bestHomes(
  place: Place,
  agents: readonly Agent[],
  isPersonal: boolean,
  sources: readonly string[],
  among?: readonly string[],
): Task<string[]> {
  const { files, path } = place
  const folders = skillFolders(place, agents, isPersonal).filter((folder) => among?.includes(folder) ?? true)
  if (folders.length === 0) throw new InputError('None of your agents has a folder for skills there.')
  const best = sources.map((source) => {
    const taken = folders.map((folder) => path.join(folder, path.basename(source))).find((at) => files.isPresent(at))
    return { source, target: taken ?? '', users: taken ? Infinity : -1 }
  })
  const open = best.filter(({ users }) => users < 0)

  for (const [done, folder] of open.length > 0 ? folders.entries() : []) {
    const targetOf = (source: string): string => path.join(folder, path.basename(source))
    const after = place.after(open.flatMap(({ source }) => standIn(files, source, targetOf(source))))
    const users = new Map<string | undefined, number>()
    for (const agent of agents) {
      yield { what: 'Finding the best folder', done, total: folders.length }
      const usable = new AgentView(agent, after).skills().found.filter(isUsable)
      const holders = usable.map((skill) => skill.path && after.files.realPath(path.dirname(skill.path)))
      for (const holder of new Set(holders)) users.set(holder, (users.get(holder) ?? 0) + 1)
    }
    for (const each of open) {
      const target = targetOf(each.source)
      const reached = users.get(after.files.realPath(target) ?? target) ?? 0
      if (reached > each.users) Object.assign(each, { target, users: reached })
    }
  }
  return best.map(({ target }) => target)
}

/** Enough of a copy for an agent to judge it by: its `SKILL.md`. */
function standIn(files: Files, source: string, target: string): Write[] {
  const { path } = files
  return files.sortedEntries(source).flatMap(({ name }) => {
    const file = /^skill\.md$/i.test(name) ? files.open(path.join(source, name)) : undefined
    if (!file || file instanceof Failure) return []
    return { path: entryAt(files, path.join(target, name)), before: ABSENT, after: { kind: 'file', bytes: file.bytes } }
  })
}
