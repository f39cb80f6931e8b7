// A run's guidance beside the preview's, and the same as a report that gives nothing of either away.
import type { SentPart } from '../agent-kit/transcripts'
import { diffLines, type DiffLine, type DiffRow, type LineDiff } from '../preview/line-diff'
import { count } from '../text/words'
import type { Expectation } from './expectation'
import type { AgentRun } from './runs'

const MAX_REPORTED = 50

export function diffParts(sent: readonly SentPart[], expected: readonly SentPart[]): LineDiff {
  const linesOf = ({ path, text }: SentPart): DiffLine[] => [
    ...(path === undefined ? [] : [{ text: `${path}:` }]),
    ...(text === '' ? [] : text.split('\n')).map((line) => ({ text: line, source: path })),
  ]
  return diffLines(sent.flatMap(linesOf), expected.flatMap(linesOf))
}

/** It is built from numbers and Foreword's own words alone, so there is nothing to take out. */
export function bugReport(run: AgentRun, { view }: Expectation, { rows }: LineDiff, ownVersion: string): string {
  const { agent, place } = view
  const stretches = stretchesOf(rows).map(describe)
  const sources = view.sources().map(({ scope, role, fate, importedBy, realPath }) => {
    const traits = [scope, role, importedBy && 'imported', realPath && 'through a link']
    return `- ${traits.filter(Boolean).join(', ')}: ${fate}`
  })
  return [
    `## ${agent.name} was sent different guidance from what the preview shows`,
    '',
    `- ${agent.name}: ${run.version ?? 'version not stored'} (the preview is of ${agent.facts.version})`,
    `- Foreword: ${ownVersion}`,
    `- System: ${place.machine.platform}`,
    `- Started: ${place.repository ? (place.realCwd === place.project ? 'at the top of' : 'inside') : 'outside'} a repository`,
    '',
    '### The two texts, from the top',
    '',
    ...capped(stretches),
    '',
    '### The files that the preview came across',
    '',
    ...capped(sources),
    '',
    'All text, names and paths are left out.',
    '',
  ].join('\n')
}

function capped(lines: readonly string[]): string[] {
  if (lines.length === 0) return ['None.']
  return lines.length > MAX_REPORTED
    ? [...lines.slice(0, MAX_REPORTED), `- ${lines.length - MAX_REPORTED} more`]
    : [...lines]
}

function stretchesOf(rows: readonly DiffRow[]): DiffRow[][] {
  const stretches: DiffRow[][] = []
  for (const row of rows) {
    const last = stretches.at(-1)
    if (last?.[0]?.isSame === row.isSame) last.push(row)
    else stretches.push([row])
  }
  return stretches
}

function describe(rows: readonly DiffRow[]): string {
  if (rows[0]?.isSame) return `- The same: ${count(rows.length, 'line')}`
  const [sent, shown] = [rows.flatMap(({ left }) => left?.text ?? []), rows.flatMap(({ right }) => right?.text ?? [])]
  const size = (lines: readonly string[]): string =>
    `${count(lines.length, 'line')} (${count(lines.join('').length, 'character')})`
  const bare = (lines: readonly string[]): string => lines.join('').replace(/\s/g, '')
  const remark = bare(sent) === bare(shown) ? ', in white space only' : ''
  return `- **Different${remark}**: ${size(sent)} sent, ${size(shown)} in the preview`
}
