// The ways in which `foreword diff` prints. Each line starts with Foreword's own words, never with a file's.
import path from 'node:path'
import {
  abbreviateHome,
  agentById,
  CONFIG_NAME,
  count,
  groupBy,
  isWithin,
  list,
  slashRelative,
  type ChangedFinding,
} from '../../core'
import {
  directRows,
  foldersOf,
  hasEffect,
  labelOf,
  phrasesOf,
  sideEffectsOf,
  spotOf,
  TOKENS_NOTE,
  tokensOf,
  unchangedIn,
  type DifferenceReport,
  type Names,
  type SideEffect,
} from '../../shared/difference'
import { workflowCommand } from './check-report'
import { machine } from './context'
import { markdownText } from './markdown-text'

// A comment is read at a glance, and GitHub takes 65,536 characters.
const MAX_IN_COMMENT = { losses: 5, rows: 12, findings: 6, places: 2 }
// GitHub shows ten of each severity for a step.
const MAX_ANNOTATIONS = 10

function namesIn({ project }: DifferenceReport): Names {
  return {
    agent: (id) => agentById(id).name,
    path: (at) =>
      isWithin(path, project, at) ? slashRelative(path, project, at) : abbreviateHome(path, machine.home, at),
  }
}

const inOneLine = (report: DifferenceReport): string =>
  [...unchangedIn(report, namesIn(report)), ...report.caveats].join(' ')

/** A cause that they all share is told once. */
function lossesIn(losses: readonly SideEffect[], names: Names): string[][] {
  const causes = losses.map(({ cause }) => (cause ? ` The cause is at ${spotOf(cause, names)}.` : ''))
  const shared = losses.length > 1 && new Set(causes).size === 1 ? (causes[0] ?? '') : ''
  return titled(
    `**Text that is not edited here, but no longer arrives**${shared && `.${markdownText(shared)}`}`,
    losses
      .slice(0, MAX_IN_COMMENT.losses)
      .map(({ sentence }, index) => `- ${markdownText(sentence + (shared ? '' : (causes[index] ?? '')))}`),
  )
}

export function asText(report: DifferenceReport): string[] {
  if (!hasEffect(report)) return [inOneLine(report)]
  const names = namesIn(report)
  const agents = [...groupBy(report.rows, ({ agent }) => agent)].map(([agent, rows]) => [
    names.agent(agent),
    ...rows.flatMap((row) => [
      `  In ${foldersOf(report.project, row.folders, names)}: ${tokensOf(row)} tokens`,
      ...phrasesOf(row, names).map(({ text }) => `    ${text}`),
    ]),
  ])
  const isShared = report.rows.some(({ folders }) => folders.length > 1)
  const parts = [
    report.loosening ? [report.loosening] : [],
    ...agents,
    report.findings.map((each) => `${labelOf(each)} [${each.id}] at ${spotOf(each, names)}: ${each.message}`),
    [...unchangedIn(report, names), ...report.caveats, ...(isShared ? [TOKENS_NOTE] : [])],
  ]
  return paragraphs(parts)
}

export function asMarkdown(report: DifferenceReport): string[] {
  if (!hasEffect(report)) return [`**Foreword:** ${markdownText(inOneLine(report))}`]
  const names = namesIn(report)
  const losses = sideEffectsOf(report, names)
  // Each agent's first row comes before any agent's second, so that a cut table leaves no agent out.
  const rows = directRows(report)
  const byAgent = [...groupBy(rows, ({ agent }) => agent).values()]
  const ranked = byAgent.flatMap((own) => own.map((row, rank) => ({ row, rank }))).sort((a, b) => a.rank - b.rank)
  const kept = new Set(ranked.slice(0, Math.max(MAX_IN_COMMENT.rows, byAgent.length)).map(({ row }) => row))
  const cells = rows
    .filter((row) => kept.has(row))
    .map((row) => [
      names.agent(row.agent),
      foldersOf(report.project, row.folders, names),
      tokensOf(row),
      phrasesOf(row, names)
        .map(({ text }) => text)
        .join('; '),
    ])
  const table = [
    '| Agent | Started in | Start-up tokens in the first folder | What changes |',
    '| --- | --- | --- | --- |',
    ...cells.map((row) => `| ${row.map(markdownText).join(' | ')} |`),
  ]
  const kinds = [...groupBy(report.findings, (each) => `${labelOf(each)} ${each.id}`).values()]
  const findings = kinds.slice(0, MAX_IN_COMMENT.findings).map((alike) => findingsItem(alike, names))
  const leftOut = [
    leftOutOf(losses.length, MAX_IN_COMMENT.losses, 'loss', 'losses'),
    leftOutOf(rows.length, kept.size, 'row', 'rows'),
    leftOutOf(kinds.length, findings.length, 'kind of finding', 'kinds of finding'),
  ].flat()
  const more = leftOut.length > 0 ? [`Not shown: ${list(leftOut)}. \`foreword diff\` lists them all.`] : []
  const closing = [
    ...unchangedIn(report, names),
    ...report.caveats,
    ...more,
    ...(rows.length > 0 ? ['Tokens are estimates.'] : []),
  ]
  return paragraphs([
    ['### What this change does to coding agents'],
    report.loosening ? [markdownText(report.loosening)] : [],
    ...lossesIn(losses, names),
    cells.length > 0 ? table : [],
    ...titled('**Findings**', findings),
    [closing.map(markdownText).join(' ')],
  ])
}

/** The first of some findings of one kind, and where the others are. */
function findingsItem([first, ...others]: readonly [ChangedFinding, ...ChangedFinding[]], names: Names): string {
  const named = others.slice(0, MAX_IN_COMMENT.places).map((each) => spotOf(each, names))
  const places = [...named, ...leftOutOf(others.length, named.length, 'place', 'places')]
  const also = others.length > 0 ? ` ${markdownText(`Also at ${list(places)}.`)}` : ''
  return `- **${labelOf(first)}** at ${markdownText(spotOf(first, names))}: ${markdownText(first.message)}${also}`
}

const leftOutOf = (total: number, shown: number, noun: string, plural: string): string[] =>
  total > shown ? [count(total - shown, `more ${noun}`, `more ${plural}`)] : []

const titled = (title: string, lines: string[]): string[][] => (lines.length > 0 ? [[title], lines] : [])

const paragraphs = (parts: readonly string[][]): string[] =>
  parts.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])).slice(1)

/** On the changed line that causes a loss, which is where a reviewer looks. */
export function asAnnotations(report: DifferenceReport): string[] {
  if (!hasEffect(report)) return [inOneLine(report)]
  const names = namesIn(report)
  const causes = groupBy(sideEffectsOf(report, names), ({ cause, at }) => spotOf(cause ?? at, names))
  const losses = [...causes.values()].slice(0, MAX_ANNOTATIONS).map((all) => {
    const { path: at, line } = all[0].cause ?? all[0].at
    const sentences = all.slice(0, MAX_IN_COMMENT.losses).map(({ sentence }) => sentence)
    const rest = leftOutOf(all.length, sentences.length, 'loss', 'losses').map((words) => `And ${words}.`)
    const where = { file: names.path(at), line, title: 'Guidance is lost' }
    return workflowCommand('warning', where, [...sentences, ...rest].join('\n'))
  })
  const findings = report.findings
    .filter(({ change }) => change !== 'gone')
    .map(({ severity, path: at, line, id, message, advice }) =>
      workflowCommand(severity, { file: names.path(at), line, title: id }, `${message} ${advice}`),
    )
  const config = { file: CONFIG_NAME, line: 1, title: 'Less is checked' }
  const loosened = report.loosening ? [workflowCommand('warning', config, report.loosening)] : []
  return [...loosened, ...losses, ...findings, ...asText({ ...report, findings: [] })]
}
