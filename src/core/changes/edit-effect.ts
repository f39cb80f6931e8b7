import type { Agent } from '../agent-kit/agent'
import type { Source } from '../agent-kit/types'
import type { Task } from '../base/task'
import { AgentView } from '../preview/agent-view'
import { arrives, identityOf } from '../preview/arrival'
import type { CountTokens } from '../preview/cost'
import { roughnessOf, type Rough } from '../preview/rough'
import { listedVerdict } from '../preview/why-listed'
import { causeOf, type Cause, type SourceSegment } from '../text/segment'
import { list } from '../text/words'
import { editorOffset } from './edited-text'
import { tokensIn } from './effect'
import { sourceShifts } from './shifts'
import type { Pair } from './surroundings'

const MAX_MARKS = 200
const STRIPPED: readonly (Cause | undefined)[] = ['comment', 'markup', 'front-matter', 'invisible']

/** What one agent makes of a file that is being edited. */
export interface EditEffectOnAgent extends Rough {
  agent: string
  /** The folders, of those tried, in which it gets the file. */
  folders: string[]
  /** A few words on how it gets the file, or why it does not. */
  label: string
  reason: string
  /** The change in estimated tokens, where it first gets the file. */
  tokens?: number
  /** The first line that a limit takes, and in which folder. */
  cut?: { line: number; folder: string }
  /** What the edit does to other files. */
  warnings: string[]
  /** Ranges of the editor's text that it takes out. */
  stripped: [from: number, to: number][]
}

/** `file` is the real path, and `asNamed` the one that was opened. */
export function* editEffectOn(
  agent: Agent,
  pairs: readonly Pair[],
  { file, asNamed, isPersonal }: { file: string; asNamed: string; isPersonal: boolean },
  countTokens: CountTokens,
): Task<EditEffectOnAgent> {
  const effect: EditEffectOnAgent = { agent: agent.id, folders: [], label: '', reason: '', warnings: [], stripped: [] }
  const warnings = new Map<string, string>()
  for (const [index, pair] of pairs.entries()) {
    const [before, after] = [new AgentView(agent, pair.before), new AgentView(agent, pair.after)]
    const { isReceived, label, reason, source } = verdictIn(after, file, asNamed, isPersonal)
    if (index === 0 || (isReceived && effect.folders.length === 0)) {
      Object.assign(effect, { label, reason, stripped: source ? strippedRanges(after, source) : [] })
      if (isReceived) effect.tokens = tokensIn(after, countTokens) - tokensIn(before, countTokens)
    }
    if (isReceived) effect.folders.push(pair.after.cwd)
    if (source?.lost && source.lost.from < (effect.cut?.line ?? Infinity)) {
      effect.cut = { line: source.lost.from, folder: pair.after.cwd }
    }
    for (const [verb, thing] of sourceShifts(before, after)) {
      const other = /`.*`/.exec(thing)?.[0] ?? ''
      const isHarm = verb === 'now loses' || verb === 'no longer gets'
      if (isHarm && other !== `\`${source?.shown ?? pair.after.show(asNamed)}\`` && !warnings.has(other)) {
        warnings.set(other, `${agent.name} ${verb} ${thing}.`)
      }
    }
    yield
  }
  return { ...effect, ...roughnessOf(agent), warnings: [...warnings.values()].slice(0, 3) }
}

interface Outcome {
  isReceived: boolean
  label: string
  reason: string
  source?: Source
}

function verdictIn(view: AgentView, file: string, asNamed: string, isPersonal: boolean): Outcome {
  const own = view.sources().filter((source) => identityOf(source) === file)
  const source = own.find(({ fate }) => fate === 'sent' || fate === 'cut') ?? own.find(arrives) ?? own[0]
  if (source)
    return { isReceived: arrives(source) || source.fate === 'cut', label: source.label, reason: source.reason, source }

  const { found, prompts = [] } = view.skills()
  const isThis = ({ path }: { path?: string }): boolean => !!path && view.place.files.realPath(path) === file
  const skills = found.filter(isThis)
  const skill = skills.find(({ state }) => state === 'offered') ?? skills[0]
  if (skill?.state === 'offered' || prompts.some(isThis)) return { isReceived: true, label: 'offered', reason: '' }
  if (skill) return { isReceived: skill.state === 'explicit', label: skill.state, reason: skill.reason ?? '' }
  const listed = listedVerdict(view, asNamed)
  const { label, reason } = listed ?? view.verdictOn(asNamed, isPersonal)
  return { isReceived: listed?.entry !== undefined, label, reason }
}

function strippedRanges({ texts }: AgentView, { path }: Source): EditEffectOnAgent['stripped'] {
  return Object.values(texts)
    .flatMap((text) => text?.segments ?? [])
    .filter(
      (each): each is SourceSegment =>
        each.kind === 'removed' && each.file.path === path && STRIPPED.includes(causeOf(each)),
    )
    .slice(0, MAX_MARKS)
    .flatMap(({ file, from, to }) => {
      // Agents differ in how much white space goes with what they remove.
      const end = from + file.text.slice(from, to).replace(/[ \t\r\n]{1,100}$/, '').length
      const range: [number, number] = [editorOffset(file.text, from), editorOffset(file.text, end)]
      return range[0] < range[1] ? [range] : []
    })
}

/** A range of the editor's text, with a few words to show beside it. */
export interface Mark {
  from: number
  to: number
  text: string
  /** A whole sentence, for a tooltip. */
  detail?: string
  tone: 'bad' | 'warn' | 'quiet'
}

/** One mark for each range that some agents take out. */
export function strippedMarks(effects: readonly EditEffectOnAgent[], nameOf: (id: string) => string): Mark[] {
  const readers = effects.filter(({ folders, isRough }) => folders.length > 0 && !isRough)
  const ranges = new Map(readers.flatMap(({ stripped }) => stripped).map((range) => [range[0], range]))
  return [...ranges.values()].map(([from, to]) => {
    const strips = ({ stripped }: EditEffectOnAgent): boolean =>
      stripped.some(([start, end]) => start < to && end > from)
    const names = (each: EditEffectOnAgent[]): string =>
      each.length > 3 ? `${each.length} agents` : list(each.map(({ agent }) => nameOf(agent)))
    const [removers, senders] = [readers.filter(strips), readers.filter((each) => !strips(each))]
    const removal = `${names(removers)} remove${removers.length === 1 ? 's' : ''} it`
    return { from, to, tone: 'warn', text: senders.length > 0 ? `sent to ${names(senders)}; ${removal}` : removal }
  })
}
