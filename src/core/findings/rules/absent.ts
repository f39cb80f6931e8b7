// Text that does not arrive at all, for no more specific reason.
import { arrives, identityOf, type Coverage } from '../../projects/coverage'
import type { IndexedFile } from '../../projects/types'
import { reaches, type Audit } from '../audit'
import { hasSubstance, isLocalName, shareIn } from '../texts'
import type { Report } from '../types'

const CAUSES: readonly Report['id'][] = ['cut', 'hidden-by', 'broken-link', 'broken-import', 'encoding']

/** The file that best stands for a folder's guidance. */
export function principalOf(files: readonly IndexedFile[]): IndexedFile | undefined {
  const rank = ({ path, kind, realPath }: IndexedFile): number =>
    (kind === 'guidance' ? 0 : 8) +
    (isLocalName(path) ? 4 : 0) +
    (realPath ? 2 : 0) +
    (/[\\/]AGENTS\.md$/.test(path) ? 0 : 1)
  return [...files].sort(
    (a, b) => a.folder.length - b.folder.length || rank(a) - rank(b) || (b.size ?? 0) - (a.size ?? 0),
  )[0]
}

/** `earlier` are the other rules' reports, which go before these. */
export function* absences(audit: Audit, earlier: readonly Report[]): Iterable<Report> {
  const substantial = audit.guidance.filter(({ path }) => {
    const file = audit.open(path)
    return file && hasSubstance(file)
  })
  const own = substantial.filter(({ kind }) => kind !== 'system')
  for (const coverage of audit.coverages) {
    const agent = coverage.agent.id
    const causes = earlier.filter(
      (report) => report.agent === agent && CAUSES.includes(report.id) && report.severity !== 'note',
    )
    const sightings = (file: IndexedFile): ReturnType<Audit['allSightings']> =>
      (audit.sightings.get(identityOf(file)) ?? []).filter((each) => each.agent === agent)
    // Past Foreword's own limits, nothing is known.
    const gets = (file: IndexedFile): boolean =>
      sightings(file).some(
        ({ source }) => reaches(source) || source.problem === 'too-deep' || source.problem === 'too-large',
      )
    const got = own.filter(gets)

    const principal = principalOf(own)
    if (!audit.isPersonal && principal && got.length === 0 && !getsByASetting(audit, agent)) {
      if (causes.length === 0) yield nothingArrives(audit, coverage, principal)
      continue
    }
    for (const file of own) {
      if (audit.isPersonal || file.kind === 'import' || isLocalName(file.path) || got.includes(file)) continue
      const isExplained = causes.some(
        ({ path }) => path === identityOf(file) || audit.top.path.dirname(path) === audit.top.path.dirname(file.path),
      )
      if (
        !isExplained &&
        !hasCounterpart(audit, agent, file, got) &&
        (file.realPath === undefined || !own.some(({ path }) => path === file.realPath))
      ) {
        yield neverArrives(audit, coverage, file)
      }
    }
  }
}

/** A setting can name files of the project that no index would list. */
function getsByASetting(audit: Audit, agent: string): boolean {
  const { path, realCwd } = audit.top
  return audit
    .arrivingFiles()
    .some(
      (file) =>
        file.realPath.startsWith(realCwd + path.sep) &&
        hasSubstance(file) &&
        audit.readersOf(file.realPath).some((each) => each.agent === agent),
    )
}

/** Its own file in that folder, one that such a file imports, or the same text from elsewhere. */
function hasCounterpart(audit: Audit, agent: string, file: IndexedFile, got: readonly IndexedFile[]): boolean {
  const text = audit.open(file.path)
  const isBeside = ({ folder, kind, path }: IndexedFile): boolean =>
    folder === file.folder && (kind === 'guidance' || file.kind === 'rule') && !isLocalName(path)
  const importers = new Set(audit.guidance.filter(isBeside).map(({ path }) => path))
  return (
    got.some(isBeside) ||
    audit
      .allSightings()
      .some(
        ({ source, ...each }) => each.agent === agent && arrives(source) && importers.has(source.importedBy ?? ''),
      ) ||
    got.some(({ path }) => {
      const other = audit.open(path)
      return text && other && shareIn(text, other) === 1
    })
  )
}

function nothingArrives(audit: Audit, coverage: Coverage, file: IndexedFile): Report {
  const { problem, reason } = coverage.startedIn(file.folder).verdictOn(file.path)
  const isByChoice = problem === 'untrusted' || problem === 'switched-off'
  return {
    id: 'nothing-arrives',
    agent: coverage.agent.id,
    path: file.path,
    cause: isByChoice ? 'setting' : problem === 'letter-case' ? 'letter-case' : 'name',
    title: (who, s) => `${who} get${s} nothing`,
    message: (who, s) =>
      `${who} get${s} none of this project’s guidance, which is in ${audit.show(file.path)}.${problem ? ` ${reason}` : ''}`,
    advice: isByChoice
      ? 'Change that setting, if you want the agent to have it.'
      : 'Share it under a name that the agent reads.',
  }
}

function neverArrives(audit: Audit, coverage: Coverage, file: IndexedFile): Report {
  const { problem, reason } = coverage.startedIn(file.folder).verdictOn(file.path)
  const isMisspelled = problem === 'letter-case'
  return {
    id: 'never-arrives',
    agent: coverage.agent.id,
    path: file.path,
    folder: file.folder,
    cause: isMisspelled ? 'letter-case' : file.kind === 'rule' ? 'rule' : 'name',
    title: (who, s) => `${who} never get${s} some files`,
    message: (who, s) => `${who} never get${s} ${audit.show(file.path)}, from any folder.${s ? ` ${reason}` : ''}`,
    advice: isMisspelled
      ? 'Spell its name as the agent does.'
      : 'Put a file beside it that the agent reads, and that imports it or links to it.',
  }
}
