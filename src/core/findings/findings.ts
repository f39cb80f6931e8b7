import { agentById } from '../agents/select'
import { offersFor } from '../fixes/offers'
import type { Pausable } from '../pausable'
import { byteOrder } from '../text/order'
import { list } from '../text/words'
import type { Audit } from './audit'
import { absences } from './rules/absent'
import { brokenImports, brokenLinks, encodings } from './rules/broken'
import { dangers, unignoredLocalFiles } from './rules/dangers'
import { deadGlobs } from './rules/globs'
import { cuts, hidings } from './rules/losses'
import { staleReferences } from './rules/references'
import { doubles, drifts } from './rules/repeats'
import { skillTroubles } from './rules/skills'
import { FINDING_IDS, SEVERITIES, type Finding, type FindingId, type Report } from './types'

const RULES = [
  cuts,
  hidings,
  brokenLinks,
  brokenImports,
  encodings,
  doubles,
  drifts,
  dangers,
  unignoredLocalFiles,
  staleReferences,
  deadGlobs,
  skillTroubles,
]

/** The remedy for these depends on the agent, so each set of agents is a group of its own. */
const BY_AGENT: readonly FindingId[] = ['nothing-arrives', 'never-arrives', 'cut', 'skills-over-budget']

export function* findingsOf(audit: Audit): Pausable<Finding[]> {
  yield* audit.gather()
  const reports: Report[] = []
  for (const rule of RULES) for (const report of rule(audit)) yield void reports.push(report)
  reports.push(...absences(audit, [...reports]))

  const merged = new Map<string, Map<string, Report>>()
  for (const report of reports) {
    const { id, path, cause, severity, line, text, isOfLine, agent } = report
    const key = JSON.stringify([
      id,
      path,
      isOfLine || id === 'hidden-text' ? [cause, severity] : '',
      isOfLine ? [line, text] : '',
    ])
    const byAgent = merged.get(key) ?? new Map<string, Report>()
    merged.set(key, byAgent.has(agent) ? byAgent : byAgent.set(agent, report))
  }
  return [...merged.values()].map((byAgent) => findingOf(audit, [...byAgent.values()])).sort(bySeverity)
}

export function bySeverity(a: Finding, b: Finding): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    byteOrder(a.group, b.group) ||
    byteOrder(a.path, b.path) ||
    a.line - b.line
  )
}

function said(words: Report['message'], reports: readonly Report[]): string {
  return words(list(reports.map(({ agent }) => agentById(agent).name)), reports.length === 1 ? 's' : '')
}

function findingOf(audit: Audit, unordered: readonly Report[]): Finding {
  const order = audit.coverages.map(({ agent }) => agent.id)
  const reports = [...unordered].sort((a, b) => order.indexOf(a.agent) - order.indexOf(b.agent))
  const first = reports.reduce((best, each) => ((each.line ?? 1) < (best.line ?? 1) ? each : best))
  const {
    id,
    path,
    line = 1,
    severity = FINDING_IDS[id],
    cause = '',
    folder = audit.top.cwd,
    other,
    text,
    advice,
  } = first
  // Agents of which the same is true share a sentence.
  const sentences = new Map<string, Report[]>()
  for (const report of reports)
    sentences.set(report.message('', ''), [...(sentences.get(report.message('', '')) ?? []), report])
  const agents = reports.map(({ agent }) => agent)
  const finding = {
    id,
    severity,
    path,
    line,
    agents,
    message: [...sentences.values()].map((same) => said((same[0] ?? first).message, same)).join(' '),
    advice,
    group: [id, cause, severity === 'note' && 'note', BY_AGENT.includes(id) && cause !== 'glob' && agents.join('+')]
      .filter(Boolean)
      .join(':'),
    title: said(first.title, reports),
    cause,
    folder: audit.isPersonal ? audit.index.path : folder,
    other,
    text,
  }
  return { ...finding, fixes: offersFor(audit, finding) }
}
