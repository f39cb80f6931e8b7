// The same text in two places.
import { isKnown } from '../../agent-kit/agent'
import type { Source } from '../../agent-kit/types'
import { groupBy } from '../../base/group-by'
import { identityOf } from '../../preview/arrival'
import type { Visit } from '../../projects/visit'
import { byteOrder } from '../../text/order'
import type { SourceFile } from '../../text/source-file'
import { count, number } from '../../text/words'
import type { Audit } from '../audit'
import { hasSubstance, isLocalName, likeness, linesOf, shareIn } from '../texts'
import type { Report } from '../types'

// Pairs grow with the square of the files.
const MAX_COMPARED = 200

/** In lines, which are the same for every agent. Tokens are not, and each agent's preview has its own. */
const costOf = (lines: number): string => count(Math.max(1, Math.round(lines)), 'line')

interface Sent {
  source: Source
  file: SourceFile
}

const SENT_TWICE = { id: 'sent-twice', title: () => 'The same text is sent twice' } as const

export function* doubles(audit: Audit): Iterable<Report | undefined> {
  // Every folder meets the files of the folders above it again.
  const compared = new Set<string>()
  for (const visit of audit.visits) {
    yield
    const sent = sentIn(audit, visit)
    let sofar = visit.agent.id
    for (const [index, each] of sent.entries()) {
      sofar += `\0${each.source.path} ${each.source.times ?? 1}`
      if (compared.has(sofar)) continue
      compared.add(sofar)
      const twin = sent.slice(0, index).find((earlier) => likeness(earlier.file, each.file))
      if (twin) yield* copy(audit, visit, [twin, each])
      if (each.source.times && audit.concerns(each.source)) yield repeat(audit, visit, each)
    }
  }
}

function sentIn(audit: Audit, visit: Visit): Sent[] {
  return visit.sources
    .filter(({ fate, isAttached }) => fate === 'sent' || isAttached)
    .slice(0, MAX_COMPARED)
    .flatMap((source) => {
      const file = audit.open(source.path)
      return file && hasSubstance(file) ? { source, file } : []
    })
}

/** Agents send a pair in either order, so the finding is always about the one that lies deeper. */
function* copy(audit: Audit, visit: Visit, pair: [Sent, Sent]): Iterable<Report> {
  const concerns = ({ source }: Sent): number => Number(audit.concerns(source))
  const [{ file: other }, { file, source }] = pair.sort(
    (a, b) =>
      concerns(a) - concerns(b) || a.file.path.length - b.file.path.length || byteOrder(a.file.path, b.file.path),
  )
  if (!audit.concerns(source)) return
  if (likeness(file, other) === 'same' && !isKnown(visit.agent, 'copies')) return
  const how = likeness(file, other) === 'same' ? 'the same text' : 'nearly the same text'
  const cost = costOf(new Set(linesOf(file)).size * shareIn(file, other))
  yield {
    ...SENT_TWICE,
    agent: visit.agent.id,
    folder: visit.cwd,
    path: file.realPath === other.realPath ? file.path : file.realPath,
    other: other.path,
    cause: 'copy',
    message: (who, s) =>
      `${who} get${s} ${how} from ${audit.show(other.path)} and ${audit.show(file.path)}, which costs ${cost} more each time.`,
    advice: 'Keep the text in one of the two files.',
  }
}

function repeat(audit: Audit, visit: Visit, { file, source: { times = 2, reason } }: Sent): Report {
  const isByImport = visit.sources.some(({ importedBy }) => importedBy) || !!visit.agent.remedies?.importLine
  const often = times === 2 ? 'twice' : `${number(times)} times`
  const cost = costOf(linesOf(file).length * (times - 1))
  return {
    ...SENT_TWICE,
    agent: visit.agent.id,
    folder: visit.cwd,
    path: file.realPath,
    cause: isByImport ? 'import' : 'walk',
    message: (who, s) =>
      `${who} get${s} ${audit.show(file.realPath)} ${often}${isByImport ? ', by way of an import' : ''}, which costs ${cost} more each time.`,
    // The first sentence only says again how often it is sent.
    reason: isByImport ? undefined : reason.replace(/^.*?\.( |$)/, ''),
    advice: isByImport
      ? 'Take out an import, or put a link in place of a file that only imports it.'
      : 'Make the folder a git repository.',
  }
}

export function* drifts(audit: Audit): Iterable<Report | undefined> {
  const { path } = audit.top
  // A local file is meant to differ.
  const compared = audit.guidance.filter(
    (file) => (file.kind === 'guidance' || file.kind === 'rule') && !isLocalName(file.path),
  )
  for (const [folder, group] of groupBy(compared, (file) => file.folder)) {
    const kinds = new Map(group.slice(0, MAX_COMPARED).map((file) => [identityOf(file), file.kind]))
    const files = [...kinds.keys()].flatMap((real) => audit.open(real) ?? [])
    for (const file of files) {
      // One tool's rules may well share a pattern.
      const isSibling = (other: SourceFile): boolean =>
        kinds.get(file.path) === 'rule' && path.dirname(other.path) === path.dirname(file.path)
      const twin = files.find((other) => !isSibling(other) && likeness(file, other) === 'near')
      if (twin) yield* drift(audit, folder, file, twin)
      yield
    }
  }
}

function* drift(audit: Audit, folder: string, file: SourceFile, twin: SourceFile): Iterable<Report> {
  const [ours, theirs] = [linesOnlyIn(file, twin), linesOnlyIn(twin, file)]
  const line = file.text.split('\n').findIndex((each) => each.trim() === ours[0]) + 1
  const difference =
    ours.length > 0
      ? `has ${count(ours.length, 'line')} that the other lacks`
      : `lacks ${count(theirs.length, 'line')} that the other has`
  for (const { agent } of [file, twin].flatMap(({ realPath }) => audit.readersOf(realPath))) {
    yield {
      id: 'drift',
      agent,
      path: file.path,
      other: twin.path,
      folder,
      line: line || 1,
      title: () => 'Two copies have drifted apart',
      message: () => `${audit.show(file.path)} is a near-copy of ${audit.show(twin.path)}, but ${difference}.`,
      advice: 'Merge them, and share one file with all agents.',
    }
  }
}

function linesOnlyIn(file: SourceFile, other: SourceFile): string[] {
  const theirs = new Set(linesOf(other))
  return [...new Set(linesOf(file))].filter((line) => !theirs.has(line))
}
