// Files that are plainly meant for an agent, and that it does not read where they lie.
import type { Task } from '../../base/task'
import { AgentView } from '../../preview/agent-view'
import { identityOf, reaches } from '../../preview/arrival'
import { MOVE_MEMORY, ownMemoryOf, whoseMemory } from '../../preview/memories'
import { isReadLate, nearMisses, whereItBelongs, type NearMiss } from '../../preview/near-misses'
import { personalStrays } from '../../preview/personal-strays'
import { COPY_IN, leftInMain, mainCheckoutOf, whyNoCopy } from '../../preview/worktree'
import type { Visitor } from '../../projects/visitor'
import type { Audit } from '../audit'
import { hasSubstance, isLocalName } from '../texts'
import type { Report } from '../types'
import { localVariants } from './local-variants'

const keyOf = ({ agent, path }: Report): string => `${agent} ${path}`

/** The other rules' reports and these, with one row for each file: the one that knows the remedy. */
export function* withMisplaced(audit: Audit, earlier: readonly Report[]): Task<Report[]> {
  const { top, visitors } = audit
  const agents = visitors.map(({ agent }) => agent)
  const paths = audit.isPersonal ? agents.flatMap((agent) => personalStrays(agent, top)) : projectStrays(audit)
  const respelled = new Set(earlier.filter(({ cause }) => cause === 'letter-case').map(keyOf))
  const misses = (yield* nearMisses(top, agents, [...new Set(paths)]))
    .filter((miss) => saysSomething(audit, miss))
    .map((miss) => reportOf(audit, miss))
    .filter((report) => !respelled.has(keyOf(report)))

  const byFile = new Map(misses.map((report) => [keyOf(report), report]))
  const others = earlier.flatMap((report) => {
    const miss = byFile.get(keyOf(report))
    if (!miss) return report
    if (report.id === 'nothing-arrives') {
      // Its agents share a row, and a move may help only some. Sharing the file stays on offer.
      const helpsAll = earlier.every((each) => each.id !== report.id || byFile.has(keyOf(each)))
      const cause = helpsAll && report.cause !== 'name' ? 'misplaced' : report.cause
      return { ...report, cause, reason: miss.reason, advice: helpsAll ? miss.advice : report.advice }
    }
    return report.id === 'never-arrives' || report.id === 'skill-rejected' ? [] : report
  })
  const left = audit.isPersonal
    ? []
    : visitors.flatMap((each) => [...leftMemory(audit, each), ...leftOutOfWorktree(audit, each)])
  const local = audit.isPersonal ? [] : localVariants(audit, paths)
  return [...others, ...misses, ...local.filter((report) => !byFile.has(keyOf(report))), ...left]
}

/** A repository of dotfiles is laid out as a home folder is, and not as a project. */
function projectStrays({ top, index }: Audit): string[] {
  return /^\.?dot-?files$/i.test(top.path.basename(top.project)) ? [] : (index.strays ?? [])
}

function saysSomething(audit: Audit, { path }: NearMiss): boolean {
  const file = audit.open(path)
  return file !== undefined && hasSubstance(file) && !audit.isPluginFile(path)
}

function reportOf(audit: Audit, miss: NearMiss): Report {
  const { agent, path, to, base, isStuck } = miss
  const when = isReadLate(audit.top, miss)
    ? ` before opening a file in ${audit.show(audit.top.path.dirname(path))}`
    : ''
  return {
    id: 'misplaced',
    agent: agent.id,
    path,
    other: to,
    folder: base,
    cause: isStuck ? 'merge' : 'move',
    title: () => (isStuck ? 'A file’s text belongs in another file' : 'A file is in a place where it is not read'),
    message: (who, s) => `${who} do${s && 'es'} not read ${audit.show(path)}${when}.`,
    reason: whereItBelongs(audit.top, miss),
    advice: isStuck ? 'Copy its text to the file named, then delete it.' : 'Move it to where it belongs.',
  }
}

/** Only a guess ties lost memory to a project, so there must be just one that fits, and none of its own. */
function leftMemory(audit: Audit, visitor: Visitor): Report[] {
  const { files, cwd } = audit.top
  const view = visitor.viewIn(cwd)
  const own = ownMemoryOf(view)
  if (!view.agent.otherMemories || (own && files.isPresent(own))) return []
  const orphans = view.agent
    .otherMemories(view.run)
    .filter(({ isOrphan, path }) => isOrphan && files.text(path)?.trim())
  const named = orphans.filter(({ likeness }) => likeness === 'name')
  const [memory, ...more] = named.length > 0 ? named : orphans.filter(({ likeness }) => likeness === 'beside')
  if (!memory || more.length > 0) return []
  return [
    {
      id: 'misplaced',
      severity: named.length > 0 ? undefined : 'note',
      agent: view.agent.id,
      path: memory.path,
      other: own,
      cause: 'memory',
      title: () => 'Memory may have been left behind by a rename',
      message: (who) => `${who} does not read this memory here.`,
      reason: whoseMemory(view, memory),
      advice: MOVE_MEMORY,
    },
  ]
}

/** What git ignores stays in the main checkout. A local file is meant to. */
function leftOutOfWorktree(audit: Audit, visitor: Visitor): Report[] {
  const { top } = audit
  const main = mainCheckoutOf(top)
  if (!main) return []
  const got = new Set(visitor.startedIn(top.cwd).sources.filter(reaches).map(identityOf))
  return new AgentView(visitor.agent, main).sources().flatMap((source): Report | Report[] => {
    const { path, scope, importedBy } = source
    const isLost =
      reaches(source) && scope !== 'personal' && !importedBy && !isLocalName(path) && !got.has(identityOf(source))
    const left = isLost ? leftInMain(top, path) : undefined
    if (!left?.isIgnored) return []
    return {
      id: 'misplaced',
      agent: visitor.agent.id,
      path,
      other: left.copy,
      cause: 'worktree',
      title: () => 'A worktree lacks a file that git ignores',
      message: (who, s) => `${who} do${s && 'es'} not read ${audit.show(path)} in this worktree.`,
      reason: whyNoCopy(left),
      advice: COPY_IN,
    }
  })
}
