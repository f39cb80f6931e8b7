// Files that are plainly meant for an agent, that it does not read, and that it would read somewhere else.
import { isKnown, type Agent } from '../agent-kit/agent'
import { Run } from '../agent-kit/run'
import type { Source } from '../agent-kit/types'
import { installedAgents } from '../agents/installed'
import { TEXT_ENDINGS } from '../agents/near-names'
import { agents as allAgents } from '../agents/registry'
import type { Task } from '../base/task'
import { ABSENT, type Write } from '../disk/contents'
import { Failure } from '../disk/disk'
import { isWithin, slashRelative } from '../disk/paths'
import { Place, withWrites } from '../disk/place'
import { headerKeysOf } from '../formats/header-keys'
import type { SourceFile } from '../text/source-file'
import { code, list } from '../text/words'
import { AgentView } from './agent-view'
import { identityOf, reaches } from './arrival'
import { definitionsIn } from './definitions'
import { withoutVariables } from './personal-strays'
import { rightPlaceOf, type RightPlace } from './right-place'

const MAX_SIGNPOST_LINES = 4

export interface NearMiss extends RightPlace {
  agent: Agent
  path: string
  /** Another file has that place, or this one lies behind a link, so it cannot simply be moved. */
  isStuck: boolean
  /** What would still keep its text back in the right place, or what it would hide there. */
  caveat?: string
}

/** Those among the files that one of the agents misses. A file that is in use where it lies is none. */
export function* nearMisses(top: Place, agents: readonly Agent[], paths: readonly string[]): Task<NearMiss[]> {
  const before = new Readers(top)
  const unread: NearMiss[] = []
  for (const agent of agents) {
    unread.push(...unreadAmong(before, agent, paths))
    yield
  }
  const after = afterMoves(top, unread)
  const misses: NearMiss[] = []
  // Docs alone, of an agent that the user does not have, are too little to take a personal file for that agent's.
  const atHome = (): Agent[] =>
    allAgents.filter(
      (each) => isKnown(each, 'text') || agents.includes(each) || each.id in installedAgents(top.machine),
    )
  for (const miss of unread) {
    if (wouldBeRead(after, miss) && !isInUse(before, after, miss, miss.base === undefined ? atHome() : allAgents))
      misses.push(withCaveat(before, after, miss))
    yield
  }
  return misses
}

/** The same for one file that the user asks about, whoever else may use it. */
export function nearMissAt(readers: Readers, agent: Agent, path: string): NearMiss | undefined {
  const [miss] = unreadAmong(readers, agent, [path])
  const after = miss && afterMoves(readers.top, [miss])
  return after && wouldBeRead(after, miss) ? withCaveat(readers, after, miss) : undefined
}

/** An agent may take its own folder for any other subfolder, whose guidance comes once it opens a file there. */
export function isReadLate(top: Place, { agent, base, path }: NearMiss): boolean {
  return base !== undefined && new AgentView(agent, top.at(base), path).sourceAt(path)?.fate === 'on-read'
}

const stemOf = (name: string): string => name.replace(TEXT_ENDINGS, '').replace(/\.instructions$/, '')

/** What is wrong with its place, in a few words. */
export function faultOf({ path }: Place, { path: from, to, isMerged }: NearMiss): string {
  const [name, right] = [path.basename(from), path.basename(to)]
  if (from.toLowerCase() === to.toLowerCase()) return 'wrong letter case'
  if (isMerged || path.dirname(from) !== path.dirname(to)) return 'wrong folder'
  return stemOf(name) === stemOf(right) ? 'wrong ending' : 'wrong name'
}

/** Where it belongs, and why, in whole sentences. */
export function whereItBelongs(place: Place, miss: NearMiss): string {
  const { agent, path, to, isMerged, kind, caveat } = miss
  const target = code(place.show(to))
  if (isMerged) return `${agent.name} has no folder of rules. Its text belongs in ${target}.`
  const isLoose = kind === 'skills' && !/^skills?\./i.test(place.path.basename(path))
  const fault = faultOf(place, miss)
  const why = isLoose
    ? 'A skill is a `SKILL.md` in a folder of its own, so it'
    : `It ${fault === 'wrong folder' ? 'is in' : 'has'} the ${fault}, and`
  const sentence = `${why} belongs at ${target}`
  const isTaken = place.files.isPresent(to) && !place.files.isSameEntry(path, to)
  return `${sentence}${isTaken ? ', where there is a file already' : ''}.${caveat ? ` ${caveat}` : ''}`
}

/** Each agent's view from the folder that a file speaks for. */
export class Readers {
  private readonly views = new Map<string, AgentView>()
  private readonly listed = new Map<AgentView, Set<string>>()

  constructor(readonly top: Place) {}

  viewOf(agent: Agent, base: string | undefined): AgentView {
    // Some agents come to the home folder's files on their way up from a project inside it.
    const folder = base ?? this.top.path.join(this.top.machine.home, 'no project')
    const key = `${agent.id} ${folder}`
    const view = this.views.get(key) ?? new AgentView(agent, this.top.at(folder))
    this.views.set(key, view)
    return view
  }

  /** Whether the agent takes notice of a file. If it then drops the file, its place is not the cause. */
  knows(agent: Agent, { base, kind }: RightPlace, at: string): boolean {
    const view = this.viewOf(agent, base)
    const real = this.top.files.realPath(at) ?? at
    if (view.sources().some((source) => identityOf(source) === real && isNoticed(source))) return true
    return kind !== 'guidance' && kind !== 'rules' && this.listedBy(view).has(real)
  }

  private listedBy(view: AgentView): Set<string> {
    let paths = this.listed.get(view)
    if (!paths) {
      const { found, prompts = [] } = view.skills()
      const skills = found.filter(({ state, plugin, listed }) => state !== 'skipped' || plugin || listed)
      const all = [...skills, ...prompts, ...definitionsIn(view)]
      paths = new Set(all.flatMap(({ path }) => (path && this.top.files.realPath(path)) || []))
      this.listed.set(view, paths)
    }
    return paths
  }
}

const isNoticed = ({ fate, problem, importedBy }: Source): boolean =>
  fate !== 'not-read' || importedBy !== undefined || (problem !== undefined && problem !== 'letter-case')

function unreadAmong(readers: Readers, agent: Agent, paths: readonly string[]): NearMiss[] {
  const { top } = readers
  const { files, path } = top
  const run = new Run(top, agent.name)
  let usual: Run | undefined
  return paths.flatMap((at) => {
    const right = rightPlaceOf(agent, run, at)
    if (!right || !files.isFile(at)) return []
    // A file in its usual place is not at fault if a variable sends the agent elsewhere.
    usual ??= new Run(withoutVariables(top), agent.name)
    if (right.base === undefined && isUsualPlace(agent, run, usual, at)) return []
    if (readers.knows(agent, right, at)) return []
    const isTaken = files.isPresent(right.to) && !files.isSameEntry(at, right.to)
    const { holder = path.dirname(at) } = right
    const isBehindLink = top.canonical(at) !== path.join(files.realPath(holder) ?? holder, path.relative(holder, at))
    return { ...right, agent, path: at, isStuck: isTaken || isBehindLink || right.isMerged === true }
  })
}

function isUsualPlace(agent: Agent, run: Run, usual: Run, at: string): boolean {
  const isBesideMain = (each: Run): boolean =>
    agent.personal(each).some(({ preferred, path }) => preferred && isWithin(run.path, run.path.dirname(path), at))
  if (isBesideMain(usual) && !isBesideMain(run)) return true
  const isListed = agent.personal(usual).some(({ path }) => isWithin(usual.path, path, at))
  return isListed && !rightPlaceOf(agent, usual, at)
}

/** The files alone are moved, which is enough to see who would read them. */
function afterMoves(top: Place, misses: readonly NearMiss[]): Readers {
  const { files } = top
  const writes = misses.flatMap(({ path, to, isMerged }): Pick<Write, 'path' | 'after'>[] => {
    const file = files.open(path)
    if (file instanceof Failure || (files.isPresent(to) && !files.isSameEntry(path, to))) return []
    const made = { path: files.realPathSoFar(to), after: { kind: 'file', bytes: file.bytes } } as const
    return isMerged ? [made] : [{ path: top.canonical(path), after: ABSENT }, made]
  })
  return new Readers(writes.length > 0 ? new Place(withWrites(top.machine, writes), top.cwd) : top)
}

function wouldBeRead(after: Readers, miss: NearMiss): boolean {
  const { agent, base, to } = miss
  return after.knows(agent, miss, to) && after.viewOf(agent, base).sourceAt(to)?.fate !== 'hidden'
}

function withCaveat(before: Readers, after: Readers, miss: NearMiss): NearMiss {
  const { agent, base, to, isStuck } = miss
  if (isStuck) return miss
  const view = after.viewOf(agent, base)
  const there = view.sourceAt(to)
  const isHeldBack = there && ['listed', 'not-read'].includes(there.fate)
  const caveat = isHeldBack ? `Even there: ${there.reason}` : displacedBy(before.viewOf(agent, base), view, to)
  return { ...miss, caveat }
}

/** The files that an agent gets now, and that a new file at `to` would hide. */
export function hiddenByNew(before: AgentView, after: AgentView, to: string): string[] {
  const { files } = after.place
  const got = (view: AgentView): Set<string> => new Set(view.sources().filter(reaches).map(identityOf))
  const [had, has] = [got(before), got(after)]
  return after
    .sources()
    .filter(({ fate, other }) => fate === 'hidden' && other && files.realPath(other) === files.realPath(to))
    .filter((source) => had.has(identityOf(source)) && !has.has(identityOf(source)))
    .map(({ path }) => code(after.place.show(path)))
}

/** The same as a sentence, if there are any. */
export function displacedBy(before: AgentView, after: AgentView, to: string): string | undefined {
  const hidden = hiddenByNew(before, after, to)
  if (hidden.length === 0) return undefined
  return `With ${code(after.place.show(to))} there, ${after.agent.name} would no longer get ${list(hidden)}.`
}

/**
 * Another agent would lose it by the move, the agent gets its text anyway, it only points to the right file, or guidance
 * tells the model to open it.
 */
function isInUse(before: Readers, after: Readers, miss: NearMiss, users: readonly Agent[]): boolean {
  const { agent, base, path: at, to, kind, isShared, isStuck } = miss
  const { files, path, machine } = before.top
  const others = users.filter((other) => other !== agent && before.knows(other, miss, at))
  // Some agents forgive a slip such as `AGENT.md`, and would read the text under the right name too.
  const isSlip = miss.holder === undefined && faultOf(before.top, miss) === 'wrong name'
  if (others.some((other) => (!isSlip && (isShared || isStuck)) || !after.knows(other, miss, to))) return true

  const text = bodyOf(files.text(at))
  if (text === '' || bodyOf(files.text(to)).includes(text)) return !files.isSameEntry(at, to)
  const isSignpost = text.split(/\n+/).length <= MAX_SIGNPOST_LINES && hasWord(text, path.basename(to))
  if (isStuck && isSignpost) return true
  const view = before.viewOf(agent, base)
  const guidance = [view, ...(base ? [before.viewOf(agent, before.top.project)] : [])]
    .flatMap((each) => each.sources())
    .filter(reaches)
    .map((source) => bodyOf(files.text(source.path)))
  const written = slashRelative(path, base ?? machine.home, at)
  const mentions = kind === 'rules' ? [path.basename(at), ...(miss.isMerged ? [path.dirname(written)] : [])] : [written]
  // With a rule's front matter it is meant to apply by itself, whoever links to it.
  const isRule = kind === 'rules' && !miss.isMerged && hasRuleKeys(agent, files.open(at))
  const isMentioned = (own: string): boolean => !isRule && mentions.some((name) => hasWord(own, name))
  return guidance.some((own) => (kind !== 'skills' && own.includes(text)) || isMentioned(own))
}

function hasRuleKeys({ keys }: Agent, file: SourceFile | Failure): boolean {
  return (
    !(file instanceof Failure) &&
    headerKeysOf(file).some(({ key }) => key !== 'description' && keys?.rules?.reads.includes(key))
  )
}

export function hasWord(text: string, word: string): boolean {
  return new RegExp(`(?<![\\w-])${word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?![\\w-]|\\.\\w)`).test(text)
}

const bodyOf = (text = ''): string =>
  text
    .replaceAll('\r\n', '\n')
    .replace(/^\uFEFF?---\n[^]*?\n---/, '')
    .trim()
