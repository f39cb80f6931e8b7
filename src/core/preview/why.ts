import type { Fate, Verdict } from '../agent-kit/types'
import { InputError } from '../base/input-error'
import { Failure } from '../disk/disk'
import { causeOf, type Cause, type SourceSegment } from '../text/segment'
import type { SourceFile } from '../text/source-file'
import { code, list, number } from '../text/words'
import type { AgentView } from './agent-view'
import { definitionsIn } from './definitions'
import type { Explainer } from './explainer'
import { aboutVoidKeys } from './void-keys'
import { listedVerdict } from './why-listed'

const MAX_QUERY_LENGTH = 2000
const MAX_MATCHES_IN_FILE = 20

/** Whether one agent gets a file or a sentence. */
export interface Answer extends Verdict {
  agent: string
  /** True only if all of it is sent at the start. */
  arrives: boolean
  path?: string
  shown?: string
  line?: number
  /** The agent's own sub-agents that do not get it. */
  subAgentsWithout?: readonly string[] | 'all'
}

type Outcome = Omit<Answer, 'agent'>

interface Match {
  file: SourceFile
  from: number
  to: number
}

// When a sentence stands in several files, the one that comes closest to arriving explains it best.
const CLOSENESS: readonly Fate[] = [
  'sent',
  'on-read',
  'cut',
  'listed',
  'duplicate',
  'hidden',
  'unreadable',
  'empty',
  'not-read',
  'missing',
]

export function whyFile(explainer: Explainer, path: string): Answer[] {
  return explainer.views.map((view) => answerOf(view, fileOutcome(explainer, view, path)))
}

/** Letter case, line breaks, invisible characters and Markdown's emphasis marks make no difference to a match. */
export function whyText(explainer: Explainer, query: string): Answer[] {
  const { place } = explainer
  const pattern = patternOf(query)
  const files = [...new Set([...explainer.searchedFiles(), ...explainer.views.flatMap(listedFiles)])].flatMap(
    (path) => {
      const file = place.files.open(path)
      return file instanceof Failure ? [] : file
    },
  )
  const matches = files.flatMap((file) => matchesIn(file, pattern))

  return explainer.views.map((view) => {
    const inFiles = matches.map((match) => ({
      ...matchOutcome(explainer, view, match, pattern),
      line: match.file.lineAt(match.from),
    }))
    const outcomes: Outcome[] = [...inFiles, ...settingOutcomes(view, pattern)]
    const rank = ({ arrives, fate }: Outcome): number => (arrives ? 0 : CLOSENESS.length) + CLOSENESS.indexOf(fate)
    // Of two names for one file, the one that this agent reads.
    const isAlias = ({ path }: Outcome): number =>
      Number(path !== undefined && (view.sourceAt(path)?.fate ?? 'duplicate') === 'duplicate')
    const [best = notFound(explainer, files)] = outcomes.sort((a, b) => rank(a) - rank(b) || isAlias(a) - isAlias(b))
    return answerOf(view, best)
  })
}

const IGNORED = '\\p{Default_Ignorable_Code_Point}*_`'

function patternOf(query: string): RegExp {
  if (query.length > MAX_QUERY_LENGTH) {
    throw new InputError(`That is too long to look for: the limit is ${number(MAX_QUERY_LENGTH)} characters.`)
  }
  const words = query.replace(new RegExp(`[${IGNORED}]`, 'gu'), '').match(/\S+/g)
  if (!words) throw new InputError('Give a file, or some words to look for.')
  const letters = (word: string): string[] => [...word].map((letter) => `\\u{${letter.codePointAt(0)?.toString(16)}}`)
  return new RegExp(words.map((word) => letters(word).join(`[${IGNORED}]*`)).join(`[\\s${IGNORED}]+`), 'giu')
}

function matchesIn(file: SourceFile, pattern: RegExp): Match[] {
  const matches: Match[] = []
  for (const { index, 0: text } of file.text.matchAll(pattern)) {
    if (matches.push({ file, from: index, to: index + text.length }) === MAX_MATCHES_IN_FILE) break
  }
  return matches
}

function listedFiles(view: AgentView): string[] {
  const skills = view.skills().found.flatMap(({ path }) => path ?? [])
  return [...skills, ...definitionsIn(view).flatMap(({ file }) => file ?? [])]
}

function verdictOn(explainer: Explainer, view: AgentView, path: string): Verdict {
  const listed = listedVerdict(view, path)
  const source = listed ? undefined : explainer.explain(view, path).source
  const elsewhere = listed?.fate === 'not-read' ? explainer.elsewhere(view, path, listed, true) : undefined
  const verdict = elsewhere ?? listed ?? source ?? view.verdictOn(path)
  return { ...verdict, reason: [verdict.reason, ...aboutVoidKeys(view, path, source)].join(' ') }
}

/** Adds the agent's own sub-agents that go without what it gets. */
function answerOf(view: AgentView, outcome: Outcome): Answer {
  const { agent } = view
  const { path, fate, arrives, reason } = outcome
  const isSkill = view.skills().found.some((skill) => skill.path === path && skill.state === 'offered')
  const role = path === undefined ? undefined : view.sourceAt(outcome.other ?? path)?.role
  const isGuidance = arrives && role !== undefined && role !== 'settings' && role !== 'system'
  const kind = isGuidance ? 'guidance' : isSkill && (arrives || fate === 'listed') ? 'skills' : undefined
  const without = kind && agent.subAgentsWithout?.[kind]
  if (!without) return { agent: agent.id, ...outcome }
  const isOne = without !== 'all' && without.length === 1
  const who = without === 'all' ? 'sub-agents' : `sub-agent${isOne ? '' : 's'} ${list(without.map(code))}`
  const sentence = `Its ${who} ${isOne ? 'does' : 'do'} not get ${isGuidance ? 'it' : 'the list of skills'}.`
  return { agent: agent.id, ...outcome, reason: `${reason} ${sentence}`, subAgentsWithout: without }
}

function fileOutcome(explainer: Explainer, view: AgentView, path: string): Outcome {
  const { fate, label, reason, other, problem } = verdictOn(explainer, view, path)
  const twinArrives = fate === 'duplicate' && other !== undefined && view.sourceAt(other)?.fate === 'sent'
  const arrives = fate === 'sent' || twinArrives
  return { path, shown: explainer.place.show(path), arrives, fate, label, reason, other, problem }
}

function sentAtStart({ agent }: AgentView, where = ''): Outcome {
  return { arrives: true, fate: 'sent', label: 'sent', reason: `${agent.name} sends it at the start${where}.` }
}

/** Text in settings is found in what is sent, since the file itself may hold keys. */
function settingOutcomes(view: AgentView, pattern: RegExp): Outcome[] {
  const withFile = new Set(definitionsIn(view).map(({ file }) => file))
  return view.extras().extras.flatMap(({ name, path, state, entry = '' }) => {
    if (!path || withFile.has(path) || entry.search(pattern) < 0 || (state !== 'sent' && state !== 'offered')) return []
    return { path, shown: view.place.show(path), ...sentAtStart(view, `, as ${code(name)}`) }
  })
}

const REMOVALS: Partial<Record<Cause, [label: string, what: string]>> = {
  comment: ['in a comment', 'in a comment, which'],
  markup: ['in hidden markup', 'in markup that'],
  'front-matter': ['in front matter', 'in the front matter, which'],
  import: ['taken for an import', 'taken for an import, which'],
}

function matchOutcome(explainer: Explainer, view: AgentView, match: Match, pattern: RegExp): Outcome {
  const outcome = fileOutcome(explainer, view, match.file.path)
  const entry = listedVerdict(view, match.file.path)?.entry
  if (entry !== undefined) {
    if (entry.search(pattern) >= 0) {
      return { ...outcome, ...sentAtStart(view, outcome.arrives ? '' : ', in its list of what it can use') }
    }
    const reason = `${view.agent.name} sends that output style without its front matter.`
    if (outcome.arrives) return { ...outcome, arrives: false, fate: 'not-read', label: 'in front matter', reason }
  }
  const { view: holder, source } = explainer.explain(view, match.file.path)
  const sentAs = source.fate === 'duplicate' ? source.other : source.path
  const overlaps = (segment: SourceSegment): boolean => segment.from < match.to && segment.to > match.from
  const covering = Object.entries(holder.texts).flatMap(([channel, text]) =>
    (text?.segments ?? []).flatMap((segment) =>
      segment.kind !== 'wrapper' &&
      segment.file.path === sentAs &&
      segment.file.text === match.file.text &&
      overlaps(segment)
        ? [{ channel, segment }]
        : [],
    ),
  )
  const causes = covering.map(({ segment }) => causeOf(segment))
  if (covering.length === 0 || causes.includes('withheld')) return outcome
  const { name } = view.agent

  if (causes.includes('limit')) {
    const isPartly = causes.includes(undefined)
    const reason = `${name}’s size limit cuts the file ${isPartly ? 'in the middle of' : 'before'} this text.`
    return { ...outcome, arrives: false, fate: 'cut', label: isPartly ? 'cut in two' : 'cut off', reason }
  }
  const [label, what] = causes.map((cause) => cause && REMOVALS[cause]).find(Boolean) ?? []
  if (label) return { ...outcome, arrives: false, fate: 'not-read', label, reason: `It is ${what} ${name} removes.` }
  if (covering.every(({ channel }) => channel === 'onRead')) return { ...outcome, fate: 'on-read', label: 'on read' }
  return { ...outcome, ...sentAtStart(view) }
}

function notFound({ place }: Explainer, files: readonly SourceFile[]): Outcome {
  const garbled = files.filter((file) => !file.isUtf8).map((file) => code(place.show(file.path)))
  const doubt = garbled.length > 0 ? ` It may be in ${list(garbled, 'or')}, which is not saved as UTF-8.` : ''
  const reason = `No guidance file of this project, and no personal file, memory, skill, sub-agent or output style, holds that text. Other documents, and dependency and build folders, were not searched.${doubt}`
  return { arrives: false, fate: 'missing', label: 'not found', reason }
}
