// Which findings concern the files that a hook names: those in them, and those that they may cause elsewhere.
import { folderGovernedBy, kindOf } from '../agents/names'
import { linkChain } from '../disk/links'
import { isWithin } from '../disk/paths'
import { identityOf } from '../preview/arrival'
import type { Audit } from './audit'
import { CONFIG_NAME } from './config'
import { filesOverBudget } from './rules/over-budget'
import type { Finding } from './types'

/** The audit must have been gathered. A file need not exist: it may have been deleted. */
export function concerning(audit: Audit, named: readonly string[]): (finding: Finding) => boolean {
  const { files, path, cwd: top } = audit.top
  const asked = new Set(named.flatMap((at) => [at, ...linkChain(files, at)]))
  if (asked.has(path.join(top, CONFIG_NAME))) return () => true

  const isAsked = (at: string | undefined): boolean =>
    at !== undefined && [at, ...linkChain(files, at)].some((each) => asked.has(each))
  const kinds = [...asked].map((at) => ({ at, kind: kindOf(at.replaceAll(path.sep, '/')) }))
  const foldersOf = (isWanted: (kind: string) => boolean): string[] => [
    ...new Set(kinds.flatMap(({ at, kind }) => (kind && isWanted(kind) ? folderGovernedBy(files, top, at) : []))),
  ]
  const withSettings = foldersOf((kind) => kind === 'settings')
  const withSkills = foldersOf((kind) => kind === 'skill' || kind === 'command')
  const withGuidance = foldersOf((kind) => kind === 'guidance' || kind === 'rule')
  const names = new Set(named.map((at) => path.basename(at)))
  const deleted = named.filter((at) => !files.isPresent(at))

  /** It takes room under a limit that files share. */
  const crowdsOut = ({ path: cut }: Finding): boolean =>
    (audit.uses.get(cut) ?? []).some(
      ({ source, visit }) =>
        (source.fate === 'cut' || source.problem === 'over-limit') &&
        visit.limits.some((limit) => limit.path === undefined) &&
        visit.sources.some((each) => each.sentRanges.length > 0 && asked.has(identityOf(each))),
    )

  function pointsToDeleted({ path: from, text = '' }: Finding): boolean {
    const target = text.replace(/^@|[#?].*$/g, '').replaceAll('%20', ' ')
    const targets = target ? [path.join(path.dirname(from), target), path.join(top, target)] : []
    return targets.some((at) => !files.exists(at) && deleted.some((gone) => isWithin(path, at, gone)))
  }

  function mayBeCaused(finding: Finding): boolean {
    switch (finding.id) {
      case 'cut':
        return crowdsOut(finding)
      case 'over-budget':
        return finding.agents.some((agent) => filesOverBudget(audit, agent).some(isAsked))
      case 'skills-over-budget':
        return withSkills.some((folder) => isWithin(path, folder, finding.folder))
      // A file beside it may have been the bridge.
      case 'nothing-arrives':
      case 'never-arrives':
        return withGuidance.includes(folderGovernedBy(files, top, finding.path))
      case 'sent-twice':
        return (audit.uses.get(finding.path) ?? []).some(({ source }) => isAsked(source.importedBy))
      case 'broken-import':
        return pointsToDeleted(finding)
      case 'stale-reference':
        return finding.cause === 'script' ? names.has('package.json') : pointsToDeleted(finding)
      case 'local-file-tracked':
        return names.has('.gitignore')
      default:
        return false
    }
  }

  return (finding) =>
    isAsked(finding.path) ||
    isAsked(finding.other) ||
    withSettings.some((folder) => isWithin(path, folder, finding.folder)) ||
    mayBeCaused(finding)
}
