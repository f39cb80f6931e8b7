// Text that does not arrive at all, for no more specific reason.
import type { Source } from '../../agent-kit/types'
import { folderGovernedBy } from '../../agents/names'
import { agents } from '../../agents/registry'
import { groupBy } from '../../base/group-by'
import type { Task } from '../../base/task'
import { isWithin, slashRelative } from '../../disk/paths'
import { identityOf, reaches } from '../../preview/arrival'
import { settingsNaming } from '../../preview/void-keys'
import type { IndexedFile } from '../../projects/types'
import type { Visitor } from '../../projects/visitor'
import type { SourceFile } from '../../text/source-file'
import type { Audit } from '../audit'
import { hasSubstance, isLocalName, liesIn } from '../texts'
import type { Report } from '../types'

const EXACT_NAMES = new Set(agents.flatMap(({ names }) => names.files.map((name) => name.replace(/.*\//, ''))))
const PAGES = /(^|\/)(docs?|documentation|content|pages|wiki|blog|guides?|prompts|providers)\//i
const CAUSES: readonly Report['id'][] = ['cut', 'hidden-by', 'broken-link', 'broken-import', 'encoding', 'unreadable']

/** The file that best stands for a folder's guidance. */
export function principalOf(files: readonly IndexedFile[]): IndexedFile | undefined {
  const rank = ({ path, folder, kind, realPath }: IndexedFile): number =>
    (kind === 'guidance' ? 0 : 8) +
    (isLocalName(path) ? 4 : 0) +
    (realPath ? 2 : 0) +
    (/^[\\/]?AGENTS\.md$/.test(path.slice(folder.length)) ? 0 : 1)
  return [...files].sort(
    (a, b) => a.folder.length - b.folder.length || rank(a) - rank(b) || (b.size ?? 0) - (a.size ?? 0),
  )[0]
}

/** `earlier` are the other rules' reports, which go before these. */
export function* absences(audit: Audit, earlier: readonly Report[]): Task<Report[]> {
  if (audit.isPersonal) return []
  const reports: Report[] = []
  const shared = audit.guidance.filter((file) => isShared(audit, file))
  const realPaths = new Set(shared.map(({ path }) => path))
  const principal = principalOf(shared)
  const met = groupBy(audit.visits, ({ agent }) => agent.id)
  const causes = groupBy(causesAmong(audit, earlier), ({ agent }) => agent)

  for (const visitor of audit.visitors) {
    const { id } = visitor.agent
    yield
    const sources = new Set(met.get(id)?.flatMap((visit) => visit.sources))
    const got = [...sources].filter((source) => audit.concerns(source) && countsAsGot(source))
    const gotPaths = new Set(got.map(identityOf))
    const texts = [...gotPaths].flatMap((real) => audit.open(real) ?? []).filter(hasSubstance)
    const getsAny =
      // A setting can name files of the project that no index would list.
      texts.some(({ realPath }) => isWithin(audit.top.path, audit.top.realCwd, realPath) && !isLocalName(realPath)) ||
      shared.some((file) => gotPaths.has(identityOf(file)) || isAmong(audit, file, texts))
    if (!getsAny) {
      if (principal && !causes.has(id)) reports.push(nothingArrives(audit, visitor, principal))
      continue
    }
    const explained = new Set(causes.get(id)?.map(({ path }) => folderOf(audit, path)))
    const hasCounterpart = counterpartTest(audit, got, texts)
    for (const file of shared) {
      // A link is reported as the file that it leads to.
      if (file.kind === 'import' || gotPaths.has(identityOf(file)) || realPaths.has(file.realPath ?? '')) continue
      if (!explained.has(file.folder) && !hasCounterpart(file)) reports.push(neverArrives(audit, visitor, file))
      yield
    }
  }
  return withFittingAdvice(audit, reports)
}

/** Agents that miss one file share a row, whose advice must work for all of them. */
function withFittingAdvice({ visitors }: Audit, reports: readonly Report[]): Report[] {
  const importing = new Set(visitors.flatMap(({ agent }) => (agent.remedies?.importLine ? agent.id : [])))
  const rowOf = ({ id, path }: Report): string => `${id} ${path}`
  const lacking = new Set(reports.filter(({ agent }) => !importing.has(agent)).map(rowOf))
  return reports.map((report) =>
    report.advice === ADVICE.name && lacking.has(rowOf(report)) ? { ...report, advice: WITHOUT_IMPORTS } : report,
  )
}

/** It says something, and is meant for everyone. `docs/agents.md` is a page about agents, and no misspelling. */
export function isShared(audit: Audit, { path: at, kind }: IndexedFile): boolean {
  const { path, cwd } = audit.top
  const isPage = kind === 'guidance' && !EXACT_NAMES.has(path.basename(at)) && PAGES.test(slashRelative(path, cwd, at))
  const file = kind === 'system' || isPage || isLocalName(at) ? undefined : audit.open(at)
  return file !== undefined && hasSubstance(file)
}

/** Those that say why guidance is lost. Trouble with a skill, or with prose, explains nothing here. */
function causesAmong(audit: Audit, reports: readonly Report[]): Report[] {
  const guidance = new Set(audit.guidance.flatMap((file) => [file.path, identityOf(file)]))
  return reports.filter(
    ({ id, path, severity, cause }) =>
      CAUSES.includes(id) && severity !== 'note' && cause !== 'prose' && (guidance.has(path) || audit.uses.has(path)),
  )
}

/** Nothing is lost with a file that holds only comments, and past Foreword's own limits nothing is known. */
const countsAsGot = (source: Source): boolean =>
  reaches(source) || source.fate === 'empty' || source.problem === 'too-deep' || source.problem === 'too-large'

const folderOf = ({ top }: Audit, path: string): string => folderGovernedBy(top.files, top.cwd, path)

/** Whether an agent has its own file in a file's folder, one that such a file imports, or the same text from elsewhere. */
function counterpartTest(
  audit: Audit,
  got: readonly Source[],
  texts: readonly SourceFile[],
): (file: IndexedFile) => boolean {
  const substantial = new Set(texts.map(({ realPath }) => realPath))
  const own = got.filter(
    (source) => substantial.has(identityOf(source)) && !isLocalName(source.importedBy ?? source.path),
  )
  const foldersOf = (sources: readonly Source[]): Set<string> =>
    new Set([...new Set(sources.map(({ importedBy, path }) => importedBy ?? path))].map((at) => folderOf(audit, at)))
  const withAny = foldersOf(own)
  // A rule stands in for another tool's rules, but not for a folder's main file.
  const withMain = foldersOf(own.filter(({ role }) => role !== 'rule' && role !== 'system'))
  return (file) => (file.kind === 'rule' ? withAny : withMain).has(file.folder) || isAmong(audit, file, texts)
}

function isAmong(audit: Audit, { path }: IndexedFile, texts: readonly SourceFile[]): boolean {
  const file = audit.open(path)
  return file !== undefined && texts.some((other) => liesIn(file, other))
}

const ADVICE = {
  name: 'In the same folder, add a file that the agent reads and that imports this one or links to it.',
  rule: 'Put the same text in a file that the agent reads in that folder.',
  'letter-case': 'Spell its name as the agent does.',
  setting: 'Change that setting, if you want the agent to have it.',
  other: 'Open the agent’s preview in that folder, and fix the problem that it shows.',
}

const CORRECT_SETTING = 'Correct that setting, or put the text in a file that the agent reads.'
const WITHOUT_IMPORTS = 'Put its text in a file that the agent reads, or make that file a link to it.'

function causeOf({ problem, fate }: Source, { kind }: IndexedFile): keyof typeof ADVICE {
  if (problem === 'untrusted' || problem === 'switched-off') return 'setting'
  if (problem === 'letter-case') return 'letter-case'
  if (fate === 'unreadable') return 'other'
  return kind === 'rule' ? 'rule' : 'name'
}

function absence(visitor: Visitor, file: IndexedFile): Omit<Report, 'id' | 'title' | 'message'> {
  const verdict = visitor.viewIn(file.folder).verdictOn(file.path)
  const cause = causeOf(verdict, file)
  const [inVain] = settingsNaming(visitor.viewIn(file.folder), file.path)
  const reason = inVain ?? (cause === 'rule' ? undefined : verdict.reason)
  return {
    agent: visitor.agent.id,
    path: file.path,
    folder: file.folder,
    cause,
    reason,
    advice: inVain ? CORRECT_SETTING : ADVICE[cause],
  }
}

function nothingArrives(audit: Audit, visitor: Visitor, file: IndexedFile): Report {
  return {
    ...absence(visitor, file),
    id: 'nothing-arrives',
    title: (who, s) => `${who} get${s} nothing`,
    message: (who, s) => `${who} get${s} none of this project’s guidance, not even ${audit.show(file.path)}.`,
  }
}

function neverArrives(audit: Audit, visitor: Visitor, file: IndexedFile): Report {
  return {
    ...absence(visitor, file),
    id: 'never-arrives',
    title: (who, s) => `${who} never get${s} some files`,
    message: (who, s) => `${who} never get${s} ${audit.show(file.path)}, from any folder.`,
  }
}
