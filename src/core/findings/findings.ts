import { agentById } from '../agents/select'
import { groupBy } from '../base/group-by'
import type { Task } from '../base/task'
import { byteOrder } from '../text/order'
import { list } from '../text/words'
import type { Audit } from './audit'
import { offersFor, whyNoFix, type Unfixed } from './offers'
import { absences } from './rules/absent'
import { dangers, unignoredLocalFiles } from './rules/dangers'
import { encodings } from './rules/encodings'
import { deadGlobs } from './rules/globs'
import { hidingVariables } from './rules/hiding-variables'
import { ignoredSettings } from './rules/ignored-settings'
import { brokenImports, importsBehindMarks } from './rules/imports'
import { brokenLinks } from './rules/links'
import { cuts, hidings } from './rules/losses'
import { withMisplaced } from './rules/misplaced'
import { overBudget } from './rules/over-budget'
import { prosePointers } from './rules/pointers'
import { staleReferences } from './rules/references'
import { rejectedSubAgents } from './rules/rejected-sub-agents'
import { doubles, drifts } from './rules/repeats'
import { skillTroubles } from './rules/skills'
import { unexpandedImports } from './rules/unexpanded-imports'
import { unloadedPlugins } from './rules/unloaded-plugins'
import { unreadableFiles } from './rules/unreadable'
import { voidKeys } from './rules/void-keys'
import { withoutSecrets } from './secrets'
import { FINDING_IDS, SEVERITIES, type Finding, type FindingId, type Report } from './types'

/** A rule yields undefined where it can pause. */
const RULES: readonly ((audit: Audit) => Iterable<Report | undefined>)[] = [
  cuts,
  hidings,
  brokenLinks,
  unreadableFiles,
  brokenImports,
  importsBehindMarks,
  unexpandedImports,
  prosePointers,
  encodings,
  doubles,
  drifts,
  dangers,
  unignoredLocalFiles,
  staleReferences,
  deadGlobs,
  skillTroubles,
  voidKeys,
  hidingVariables,
  rejectedSubAgents,
  unloadedPlugins,
  ignoredSettings,
  overBudget,
]

/** The remedy for these depends on the agent, so each set of agents is a group of its own. */
const BY_AGENT: readonly FindingId[] = ['nothing-arrives', 'never-arrives', 'cut', 'skills-over-budget', 'over-budget']

const MAX_REASONS = 3

export function* findingsOf(audit: Audit): Task<Finding[]> {
  if (audit.index.state !== 'ready') return []
  yield* audit.gather()
  const specific: Report[] = []
  for (const rule of RULES) {
    for (const report of rule(audit)) {
      if (report) specific.push(report)
      yield
    }
    yield
  }
  const absent = yield* absences(audit, specific)

  const findings: Finding[] = []
  for (const reports of groupBy(yield* withMisplaced(audit, [...specific, ...absent]), rowOf).values()) {
    const finding = findingOf(audit, reports)
    if (!audit.config.ignores(finding))
      findings.push({ ...finding, fixes: offersFor(audit, finding), whyNoFix: whyNoFix(audit, finding) })
    yield
  }
  return findings.sort(bySeverity)
}

/** Equal for reports that become one finding: those of one id about one file, or about one spot in it. */
function rowOf({ id, agent, path, cause, severity, line, text, fingerprint, isOfLine }: Report): string {
  // Each agent has a figure of its own.
  if (id === 'over-budget') return JSON.stringify([id, agent])
  return JSON.stringify([id, path, severity, isOfLine ? [cause, line, text, fingerprint] : cause === 'glob'])
}

export function bySeverity(a: Finding, b: Finding): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    Number(b.id === 'secret') - Number(a.id === 'secret') ||
    byteOrder(a.group, b.group) ||
    byteOrder(a.path, b.path) ||
    a.line - b.line
  )
}

function said(words: Report['message'], reports: readonly Report[]): string {
  return words(list(reports.map(({ agent }) => agentById(agent).name)), reports.length === 1 ? 's' : '')
}

/** Agents of which the same is true share a sentence. */
function messageOf(reports: readonly Report[]): string {
  const alike = [...groupBy(reports, ({ message }) => message('', '')).values()]
  const reasons = [...new Set(reports.flatMap(({ reason }) => reason || []))].slice(0, MAX_REASONS)
  const lead = reports[0]?.lead
  const messages = alike.map((same) =>
    lead && alike.length === 1 ? same[0].message('', '') : said(same[0].message, same),
  )
  return [...(lead ? [said(lead, reports)] : []), ...messages, ...reasons].join(' ')
}

function findingOf(audit: Audit, all: readonly Report[]): Unfixed {
  const reports = audit.visitors.flatMap(({ agent }) => all.find((each) => each.agent === agent.id) ?? [])
  const first = reports.reduce((best, each) => ((each.line ?? 1) < (best.line ?? 1) ? each : best))
  const { id, path, line = 1, severity = FINDING_IDS[id], cause = '', folder = audit.top.cwd, text } = first
  const agents = reports.map(({ agent }) => agent)
  const isByAgent = BY_AGENT.includes(id) && cause !== 'glob'
  const file = audit.open(path)
  const measures = all.flatMap(({ agent, measures = [] }) => measures.map((each) => ({ ...each, agent })))
  return {
    id,
    severity,
    path,
    line,
    agents,
    message: withoutSecrets(messageOf(reports), file),
    advice: first.advice,
    group: [id, cause, severity === 'note' && 'note', isByAgent && agents.join('+')].filter(Boolean).join(':'),
    title: said(first.title, reports),
    cause,
    folder: audit.isPersonal ? audit.index.path : folder,
    other: first.other,
    isInSettings: first.isInSettings,
    fingerprint: first.fingerprint,
    measures: measures.length > 0 ? measures : undefined,
    text: text && withoutSecrets(text, file),
  }
}
